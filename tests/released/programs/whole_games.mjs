// Plays a game of each kind, with only what the latest release offers, and prints who won.

const [sdk, url] = process.argv.slice(2);
const { Client } = await import(sdk);

const GAMES = {
  poing: { cards_per_color: 3, verdict_ms: 0, final: false },
  devine_tete: { tokens: 1 },
};

async function play(room, seat, rooms) {
  while (room.view.status !== "finished") {
    const { view } = room;
    try {
      if (view.actions.includes("propose")) {
        await room.propose({ text: `Word ${view.step}` });
      } else if (view.actions.includes("vote") && !view.vote.approvals.includes(room.you)) {
        await room.vote({ fist: false });
      } else if (view.actions.includes("guess")) {
        const seen = await rooms.at(seat - 1).waitFor(({ status }) => status === "playing");
        await room.guess({ text: seen.cards[room.you].name });
      }
    } catch (error) {
      if (!["stale_step", "not_allowed"].includes(error.code)) throw error;
    }
    await room.waitFor((next) => next !== view);
  }
}

const client = new Client(url);
for (const [game, settings] of Object.entries(GAMES)) {
  const host = await client.createRoom({ game, name: "Ana", settings });
  const guests = [];
  for (const name of ["Bob", "Cléo"]) guests.push(await client.joinRoom({ code: host.code, name }));
  host.on("game_ended", ({ winners }) => console.log(game, "won by", ...winners));
  await host.startGame();
  await Promise.all([host, ...guests].map(play));
}
client.close();

// Joins a room. Once it has changed game, prints the view, and any cut or loss on the way.

const [sdk, url, code] = process.argv.slice(2);
const { Client } = await import(sdk);

const room = await new Client(url).joinRoom({ code, name: "Cid" });
const troubles = [];
for (const trouble of ["state_changed", "events_lost"]) room.on(trouble, (it) => troubles.push(it));
const view = await room.waitFor(({ game }) => game === "devine_tete");
await room.ping();
console.log(JSON.stringify({ view, troubles }));
room.close();

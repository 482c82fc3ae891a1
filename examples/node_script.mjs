// Seats three players at Le Poing sur la Table, and plays one proposal.
// Copy it to a folder of your own, and there:
//
//   npm install --install-links PATH/client_sdk/js
//   node node_script.mjs [ws://localhost:8765/ws]

import { Client } from "tapage-sdk";

const client = new Client(process.argv[2] ?? "ws://localhost:8765/ws");
const host = await client.createRoom({ game: "poing", name: "Camille" });
host.on("card_revealed", ({ card }) => console.log("Card:", card.text));

const seats = [host];
for (const name of ["Ana", "Bob"]) seats.push(await client.joinRoom({ code: host.code, name }));
await host.startGame();

const active = seats.find((room) => room.you === host.view.active);
await active.waitFor((view) => view.actions.includes("propose"));
await active.propose({ text: "A giraffe" });

// At a table of three, it takes both fists to refuse, so one approval settles it.
const voter = seats.find((room) => room !== active);
await voter.waitFor((view) => view.actions.includes("vote"));
await voter.vote({ fist: false });

for await (const event of host.events()) {
  if (event.type === "proposal_accepted") break;
}
console.log("Accepted!");
client.close();

// The load for every contender: whole turns, at a fixed rate of commands.

import { mark, offer, percentiles, several, until } from "./pace.js";
import { pings } from "./socket.js";
import { Table } from "./table.js";

const COMMANDS_A_TURN = 4;
const WARMUP_RATE = 1500;
/** Commands a second that one room can take, since it waits for each verdict to pass. */
const ROOM_RATE = 7.5;

const job = JSON.parse(process.argv[2]);
const adapter = await import(job.adapter);
const tables = await several(job.rooms, () => Table.open(adapter, job));

const newTally = () => ({ sent: 0, updates: 0, delays: [], replies: [] });
const unfinished = () => tables.reduce((sum, table) => sum + table.unfinished, 0);
const drain = () => until(() => unfinished() === 0, job.patience);
let next = 0;
const play = (rate, seconds, tally) =>
  offer(rate, seconds, () => tables[next++ % tables.length].play(tally));

// Start each game, and leave the rooms at different points of a turn.
await several(job.rooms, async (index) => {
  for (let count = 0; count <= index % COMMANDS_A_TURN; count++) tables[index].play(newTally());
  await until(() => tables[index].unfinished === 0, job.patience);
});
mark("connected");

// Every server gets the same warm-up, so that its rooms have the same age.
await play(Math.min(WARMUP_RATE, job.rooms * ROOM_RATE), job.warmup, newTally());
await drain();
await play(job.rate, job.settle, newTally());

const [tally, cpu, began] = [newTally(), process.cpuUsage(), performance.now()];
const waiting = unfinished();
Object.assign(pings, { client: 0, server: 0 });
mark("start");
const late = await play(job.rate, job.seconds, tally);
mark("end", { client_pings: pings.client, server_pings: pings.server });
const finished = waiting + late.length - unfinished();
const { user, system } = process.cpuUsage(cpu);
const elapsed = performance.now() - began;
await drain();
mark("result", {
  rate: job.rate,
  commands: finished,
  seconds: elapsed / 1000,
  missing: unfinished(),
  updates_per_command: tally.updates / job.players / tally.sent,
  update_ms: percentiles(tally.delays),
  reply_ms: percentiles(tally.replies),
  send_lateness_ms: percentiles(late),
  load_cpu: (user + system) / 1000 / elapsed,
});
process.stdout.write("", () => process.exit());

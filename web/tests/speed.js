// A benchmark: the worker's search against the desktop's, in turns, on the same positions and nodes.
// STACKLENS=target/release/stacklens node web/tests/speed.js

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { openSite, PROGRAM, visit } from "./rig.js";
import { question, startWorker } from "./talk.js";

const NODES = 1_000_000;
const BAG = "TSZOILJ";
const ROUNDS = 21;

async function timed(work) {
  const start = performance.now();
  const answer = await work();
  return { answer, time: performance.now() - start };
}

async function measure(page, preset) {
  const native = spawn(PROGRAM, ["bot", "--weights", preset, "--nodes", NODES]);
  const lines = createInterface(native.stdout)[Symbol.asyncIterator]();
  await lines.next();
  await page.evaluate(startWorker, [`bot.js?weights=${preset}&nodes=${NODES}`]);
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const messages = question((BAG + BAG).slice(round % 7).slice(0, 6));
    const ours = await timed(() => page.evaluate((messages) => globalThis.ask(messages), messages));
    const theirs = await timed(async () => {
      for (const message of messages) native.stdin.write(`${JSON.stringify(message)}\n`);
      return JSON.parse((await lines.next()).value);
    });
    assert.deepEqual(ours.answer, theirs.answer);
    ratios.push(theirs.time / ours.time);
  }
  native.stdin.end();
  const [least, median, most] = [0, ROUNDS >> 1, ROUNDS - 1].map((rank) =>
    ratios.sort((a, b) => a - b)[rank].toFixed(2),
  );
  console.log(`${preset}: a median of ${median} of the native nodes a second (${least} to ${most})`);
}

const site = await openSite();
await visit(site, {}, async ({ page }) => {
  await page.goto(`${site.address}licences.txt`);
  for (const preset of ["duelist", "attacker"]) await measure(page, preset);
});
await site.close();

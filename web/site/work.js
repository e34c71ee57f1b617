// Time for the game's thinking between frames, and workers for its lab.

import { workForAMoment } from "./game.js";

// A message comes as soon as the browser is free, where a timer would wait 4 ms.
const turns = new MessageChannel();
let isTurnComing = false;

turns.port1.onmessage = () => {
  isTurnComing = false;
  if (workForAMoment()) wantTime();
};

export function wantTime() {
  if (!isTurnComing) turns.port2.postMessage(null);
  isTurnComing = true;
}

const workers = new Map();
let lastNumber = 0;

export function startWorker(request) {
  const worker = new Worker(new URL("lab.js", import.meta.url), { type: "module" });
  const run = { worker, reports: [], hasFailed: false };
  worker.onmessage = ({ data }) => run.reports.push(data);
  worker.onerror = () => {
    run.hasFailed = true;
  };
  worker.postMessage(request);
  workers.set(++lastNumber, run);
  return lastNumber;
}

export const nextReport = (number) => workers.get(number).reports.shift();
export const hasFailed = (number) => workers.get(number).hasFailed;

export function endWorker(number) {
  workers.get(number).worker.terminate();
  workers.delete(number);
}

// Time for the game's thinking between frames, and workers for its lab.

import { labFailed, workForAMoment } from "./game.js";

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
  const reports = [];
  worker.onmessage = ({ data }) => reports.push(data);
  worker.onerror = () => {
    // A report that cannot be read ends the request.
    reports.push("");
    labFailed();
  };
  worker.postMessage(request);
  workers.set(++lastNumber, { worker, reports });
  return lastNumber;
}

export const nextReport = (number) => workers.get(number).reports.shift();

export function endWorker(number) {
  workers.get(number).worker.terminate();
  workers.delete(number);
}

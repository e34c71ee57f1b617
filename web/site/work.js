// Time for the game's thinking between frames, and workers for its lab and its searches.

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

// One worker makes all the searches, and is started by the first.
let searcher;
let hasSearcherFailed = false;
const answers = new Map();

export function startSearch(request) {
  if (!searcher) {
    searcher = new Worker(new URL("search.js", import.meta.url), { type: "module" });
    searcher.onmessage = ({ data }) => answers.has(data.number) && answers.set(data.number, data.answer);
    searcher.onerror = () => {
      hasSearcherFailed = true;
    };
  }
  answers.set(++lastNumber, undefined);
  searcher.postMessage({ number: lastNumber, request });
  return lastNumber;
}

export const searchAnswer = (number) => (hasSearcherFailed ? "" : answers.get(number));

export function endSearch(number) {
  answers.delete(number);
  searcher.postMessage({ number });
}

// A short talk in the bot protocol, with the worker or with the desktop's bot.

const emptyRow = () => Array(10).fill(null);
const rowWithGap = (gap) => emptyRow().map((_, x) => (x === gap ? null : "G"));

export function question(queue) {
  const board = [rowWithGap(2), rowWithGap(2), rowWithGap(7), ...Array.from({ length: 37 }, emptyRow)];
  const start = { type: "start", hold: null, queue: [...queue], combo: 0, back_to_back: false, board };
  return [start, { type: "suggest" }];
}

// In the page. `ask(messages)` then gives the worker's next message.
export function startWorker([address, options]) {
  const worker = new Worker(address, options);
  globalThis.ask = (messages) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      for (const message of messages) worker.postMessage(message);
    });
  return globalThis.ask([]);
}

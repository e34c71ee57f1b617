// The bot as a Web Worker that speaks the Tetris Bot Protocol: new Worker("bot.js").
// Its address may end in ?weights=PRESET and nodes=N, which mean what they do to `stacklens bot`.

const turns = new MessageChannel();
let isTurnComing = false;

function thinkSoon() {
  if (!isTurnComing) turns.port2.postMessage(null);
  isTurnComing = true;
}

// An import as a call works in a classic worker and in a module.
const loaded = import("./core.js?VERSION").then(async (core) => {
  await core.default({ module_or_path: "core_bg.wasm?VERSION" });
  const options = new URLSearchParams(location.search);
  const bot = new core.Bot(options.get("weights"), options.get("nodes"));
  turns.port1.onmessage = () => {
    isTurnComing = false;
    const end = performance.now() + 1;
    while (bot.step()) {
      if (performance.now() >= end) return thinkSoon();
    }
  };
  postMessage(JSON.parse(bot.info()));
  return bot;
});
loaded.catch(reportError);

self.onmessage = async ({ data }) => {
  const reply = (await loaded).hear(typeof data === "string" ? data : JSON.stringify(data ?? null));
  if (reply) postMessage(JSON.parse(reply));
  thinkSoon();
};

// A worker for the panel's searches. They take turns, so that any can be called off half way.

// The core is shared with the bot, beside this version's folder.
const version = location.pathname.split("/").at(-2);
const loaded = import(`../core.js?${version}`).then(async (core) => {
  await core.default({ module_or_path: `../core_bg.wasm?${version}` });
  return core;
});

const searches = new Map();
const turns = new MessageChannel();

function end(number) {
  searches.get(number)?.free();
  searches.delete(number);
}

turns.port1.onmessage = () => {
  for (const [number, search] of searches) {
    const answer = search.step();
    if (answer === undefined) continue;
    postMessage({ number, answer });
    end(number);
  }
  if (searches.size > 0) turns.port2.postMessage(null);
};

// A message with no request calls that search off.
async function hear({ number, request }) {
  const core = await loaded;
  if (!request) return end(number);
  searches.set(number, new core.Search(request));
  if (searches.size === 1) turns.port2.postMessage(null);
}

self.onmessage = ({ data }) => hear(data).catch(reportError);

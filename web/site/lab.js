// A worker that plays one request of the lab, and reports as it goes.

// The core is shared with the bot, beside this version's folder.
const version = location.pathname.split("/").at(-2);

async function run(request) {
  const core = await import(`../core.js?${version}`);
  await core.default({ module_or_path: `../core_bg.wasm?${version}` });
  core.runRequest(request);
}

self.onmessage = ({ data }) => run(data).catch(reportError);

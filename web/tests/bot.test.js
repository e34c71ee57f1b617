import assert from "node:assert/strict";
import { after, test } from "node:test";
import { desktop, openSite, until, visit } from "./rig.js";
import { question, startWorker } from "./talk.js";

const site = await openSite();
after(site.close);

const withBot = (address, options, body) =>
  visit(site, {}, async ({ page }) => {
    await page.goto(`${site.address}licences.txt`);
    const fetched = [];
    page.context().on("request", (request) => fetched.push(request.url()));
    const info = await page.evaluate(startWorker, [address, options]);
    assert.deepEqual([info.type, info.name], ["info", "stacklens"]);
    await body((messages) => page.evaluate((messages) => globalThis.ask(messages), messages));
    assert.ok(fetched.some((url) => url.includes("core_bg.wasm")) && !fetched.some((url) => url.includes("game")));
  });

test("with fixed nodes the worker suggests what the desktop's bot does, move after move", () =>
  withBot("bot.js?nodes=20000", {}, async (ask) => {
    assert.equal((await ask([{ type: "rules" }])).type, "ready");
    const said = question("TSZOIL");
    const answers = [await ask(said)];
    for (const piece of "JOTISZL") {
      const next = [{ type: "play", move: answers.at(-1).moves[0] }, { type: "new_piece", piece }, { type: "suggest" }];
      answers.push(await ask(next));
      said.push(...next);
    }
    const lines = desktop(["bot", "--nodes", "20000"], said.map((it) => `${JSON.stringify(it)}\n`).join(""));
    assert.deepEqual(answers, lines.trim().split("\n").slice(1).map(JSON.parse));
  }));

test("as a module it ignores nonsense, and thinks on between messages", () =>
  withBot("bot.js", { type: "module" }, async (ask) => {
    assert.deepEqual((await ask([7, "{", null, { type: "start" }, { type: "suggest" }])).moves, []);
    const first = await ask(question("TSZOIL"));
    assert.ok(first.moves.length > 30);
    await until(
      "a larger search",
      async () => (await ask([{ type: "suggest" }])).move_info.extra !== first.move_info.extra,
    );
  }));

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { GAME, LAB, POSITION_TAB, RECORDS, TABS, TITLE, WEIGHTS } from "./places.js";
import { openSite, until, visit } from "./rig.js";

const site = await openSite();
after(site.close);

const weightsOf = (link) => decodeURIComponent(link).match(/\[weights\][^&]*/)[0];

test("edited weights outlast a reload, and a backup brings them and the games to another browser", async () => {
  let backup;
  let edited;
  await visit(site, {}, async (visitor) => {
    await visitor.page.addInitScript(() => {
      navigator.storage.persist = async () => (globalThis.askedToKeep = true);
    });
    await visitor.go(`${site.address}#weights=lattice`);
    await visitor.press("Space", "Space", "p");
    await visitor.click(TABS.weights);
    await visitor.hold(WEIGHTS.firstSlider);
    await visitor.shoot("my-weights");
    edited = weightsOf(await visitor.copyLink(GAME.copyLink));
    await until("the save", async () => (await visitor.stored("data/weights")).length === 1);
    assert.ok(await visitor.page.evaluate(() => globalThis.askedToKeep));
    await visitor.go(site.address);
    await visitor.click(TITLE.play);
    assert.equal(weightsOf(await visitor.copyLink(GAME.copyLink)), edited);
    await visitor.click(GAME.menu);
    await visitor.click(TITLE.records);
    await visitor.shoot("backup");
    backup = await visitor.download(RECORDS.backup);
  });
  await visit(site, {}, async (visitor) => {
    await visitor.go(site.address);
    await visitor.click(TITLE.records);
    await visitor.pick(RECORDS.restore, backup);
    await until("the game", async () => (await visitor.latestTotals()).pieces === 2);
    await visitor.press("Escape");
    await visitor.click(TITLE.play);
    assert.equal(weightsOf(await visitor.copyLink(GAME.copyLink)), edited);
  });
});

test("a game whose tab is hidden again and again is one game, judged at its end", () =>
  visit(site, {}, async (visitor) => {
    const count = async (folder) => (await visitor.stored(`data/${folder}`)).length;
    await visitor.go(`${site.address}#mode=marathon`);
    await visitor.reaches("Marathon");
    for (const [key, records] of [
      ["ArrowLeft", 1],
      ["ArrowRight", 1],
      ["h", 0],
    ]) {
      const { pieces = 0 } = await visitor.latestTotals();
      // No key counts during a countdown.
      await until("a piece", async () => {
        await visitor.press(key, "Space");
        await visitor.hide();
        await visitor.frames();
        await visitor.press("p");
        return (await visitor.latestTotals()).pieces > pieces;
      });
      assert.deepEqual([await count("replays"), await count("records")], [1, records]);
    }
  }));

test("with no clipboard, a copy is a download", () =>
  visit(site, {}, async (visitor) => {
    await visitor.page.addInitScript(() => {
      navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
    });
    await visitor.go(`${site.address}#board=${encodeURIComponent("queue: TI\n####..####")}`);
    for (const place of [TABS.more, TABS.position]) await visitor.click(place);
    await visitor.shoot("position");
    assert.match(readFileSync(await visitor.download(POSITION_TAB.copyText), "utf8"), /queue: TI.*####\.\.####/s);
  }));

test("a lab whose worker fails ends its run, and gives no games", () =>
  visit(site, {}, async (visitor) => {
    await visitor.page.addInitScript(() => {
      globalThis.Worker = class {
        postMessage() {
          setTimeout(() => this.onerror());
        }
        terminate() {
          globalThis.hasEnded = true;
        }
      };
    });
    await visitor.go(`${site.address}#board=..........&weights=lattice`);
    for (const place of [TABS.more, TABS.lab, LAB.compare]) await visitor.click(place);
    await until("the end", () => visitor.page.evaluate(() => globalThis.hasEnded));
    await visitor.shoot("lab-failed");
    assert.match(readFileSync(await visitor.download(LAB.csv), "utf8"), /^game,.*\n$/);
  }));

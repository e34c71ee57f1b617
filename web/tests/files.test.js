import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { GAME, TABS, TITLE, WARNING, WEIGHTS } from "./places.js";
import { desktop, openSite, ROOT, until, visit } from "./rig.js";

const site = await openSite();
after(site.close);

const sample = (name) => join(ROOT, "tests/formats", name);

function drop(files) {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}

test("files come in by picker, drop and paste, and go out as downloads", () =>
  visit(site, {}, async (visitor) => {
    const { page } = visitor;
    await visitor.go(site.address);
    await visitor.pick(TITLE.open, sample("replay-3-import.json"));
    await visitor.reaches("Match summary");
    await page.evaluate(drop, { "match.json": readFileSync(sample("replay-3.json"), "utf8") });
    await visitor.reaches("Replay");
    await visitor.shoot("dropped-match");

    await page.goto(`${site.address}#weights=lattice`);
    await visitor.reaches("Endless");
    await page.evaluate(() => navigator.clipboard.writeText("queue: TIO\ncombo: 2\n####..####"));
    await visitor.press("Control+v");
    assert.match(decodeURIComponent(await visitor.copyLink(GAME.copyLink)), /queue: TIO.*combo: 2.*####\.\.####/s);

    await visitor.click(TABS.weights);
    await visitor.pick(WEIGHTS.load, sample("weights-1-formulas.toml"));
    await visitor.click(WEIGHTS.name);
    await page.evaluate(() => navigator.clipboard.writeText("pasted"));
    await page.keyboard.down("Control");
    await visitor.press("a");
    await page.keyboard.up("Control");
    await visitor.press("Control+v");
    await visitor.press(..."-1.toml");
    const saved = await visitor.download(WEIGHTS.save);
    assert.ok(saved.endsWith("/pasted-1.toml"), saved);
    assert.equal(readFileSync(saved, "utf8"), readFileSync(sample("weights-1-formulas.toml"), "utf8"));
  }));

test("dropped imports are all kept, and after a reload their player is still known", () =>
  visit(site, {}, async (visitor) => {
    const read = (name) => [name, readFileSync(join(ROOT, "tests/cases/imports", name), "utf8")];
    await visitor.go(site.address);
    await visitor.page.evaluate(drop, Object.fromEntries(["solo.ttr", "jstris-replay.json"].map(read)));
    await visitor.reaches("Habits");
    await until("both games", async () => (await visitor.stored("data/replays")).length === 2);
    const choices = async () => (await visitor.stored("data")).find((text) => text.includes("own_names"));
    const { own_names: names } = JSON.parse(await until("the name", choices));
    assert.deepEqual(names, [JSON.parse(read("solo.ttr")[1]).users[0].username]);
    await visitor.go(site.address);
    assert.deepEqual(JSON.parse(await choices()).own_names, names);
  }));

// The button is there only while the warning is.
async function rescueAGame(visitor, picture) {
  await visitor.press("Enter");
  await visitor.reaches("Endless");
  await visitor.press("Space", "Space", "Space");
  await visitor.click(GAME.menu);
  await visitor.click(TITLE.records);
  await visitor.press("Escape");
  let download;
  visitor.page.on("download", (started) => (download = started));
  await until("the offer of a download", () => visitor.click(WARNING.lastGame).then(() => download));
  await visitor.shoot(picture);
  assert.equal(JSON.parse(desktop(["replay", await download.path(), "--json"])).pieces, 3);
}

test("blocked storage gives a notice and offers the game as a download", () =>
  visit(site, {}, async (visitor) => {
    await visitor.page.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("blocked", "SecurityError");
      };
    });
    await visitor.go(site.address);
    await rescueAGame(visitor, "blocked-storage");
  }));

test("full storage does too", () =>
  visit(site, {}, async (visitor) => {
    // Chromium looks at its quota only now and then, so the refusal is made here.
    await visitor.page.addInitScript(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await visitor.go(site.address);
    await rescueAGame(visitor, "full-storage");
  }));

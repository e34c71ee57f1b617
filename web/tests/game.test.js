import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { GAME, LAB, PHONE, RECORDS, SETTINGS, TABS, TITLE } from "./places.js";
import { DIST, desktop, desktopWindow, openSite, scratch, until, visit } from "./rig.js";

const site = await openSite();
after(site.close);

const POSITION = "fumen=v115@HhB8HeC8CeH8AeE8JeAgH";

const movesOf = (replay) => desktop(["replay", replay, "--moves"]).trim().split("\n");

async function downloadLatest(visitor) {
  await visitor.click(GAME.menu);
  await visitor.click(TITLE.records);
  await visitor.reaches("Records and replays");
  return visitor.download(RECORDS.download);
}

function listenForSound() {
  const copy = AudioBuffer.prototype.copyToChannel;
  AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
    globalThis.hasSounded ||= samples.some((sample) => Math.abs(sample) > 0.01);
    return copy.call(this, samples, ...rest);
  };
}

function countAnswers() {
  globalThis.answers = 0;
  globalThis.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", () => globalThis.answers++);
    }
  };
}

const siteFiles = () => readdirSync(DIST, { recursive: true }).filter((name) => name.includes("."));

test("whatever the page loads is named by the site's content, and the licence texts are there", () =>
  visit(site, {}, async (visitor) => {
    const asked = [];
    visitor.page.on("request", (request) => asked.push(request.url().slice(site.address.length)));
    await visitor.go(site.address);
    assert.ok(asked.length > 10);
    assert.deepEqual(
      asked.filter((path) => !/^v\d+\//.test(path)),
      [""],
    );
    assert.match(readFileSync(join(DIST, "licences.txt"), "utf8"), /bevy_ecs v[\d.]+\n.*Apache License/s);
  }));

test("all of the site is under 8 MB gzipped", () => {
  const sizes = siteFiles().map((name) => gzipSync(readFileSync(join(DIST, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < 8e6, `${total} bytes`);
});

test("a visitor plays, switches the AI on, reloads, and finds the settings and the replay", () =>
  visit(site, {}, async (visitor) => {
    const { page } = visitor;
    await page.addInitScript(listenForSound);
    await visitor.go(site.address);
    await visitor.shoot("title");
    await visitor.press("Enter");
    await visitor.reaches("Endless");
    await page.evaluate(() => addEventListener("keydown", (event) => (globalThis.leaked ||= !event.defaultPrevented)));
    await visitor.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "Space", "d", "d", "d", "Space");
    await until("two pieces", async () => (await visitor.latestTotals()).pieces === 2);
    await visitor.press("Tab");
    await until("lines", async () => (await visitor.latestTotals()).lines >= 2);
    await visitor.shoot("playing");
    const seen = await page.evaluate(() => [document.activeElement.id, globalThis.leaked, globalThis.hasSounded]);
    assert.deepEqual(seen, ["game", false, true]);

    await visitor.click(GAME.menu);
    await visitor.click(TITLE.settings);
    await visitor.click(SETTINGS.chinese);
    await visitor.reaches("设置");
    await page.reload();
    await visitor.started();
    await visitor.click(TITLE.records);
    await visitor.reaches("纪录与回放");
    await visitor.shoot("records-after-reload");
    const replay = await visitor.download(RECORDS.download);
    const [played, kept] = [JSON.parse(desktop(["replay", replay, "--json"])), await visitor.latestTotals()];
    assert.deepEqual([played.pieces, played.lines, played.score], [kept.pieces, kept.lines, kept.score]);
    await visitor.click(RECORDS.review);
    await visitor.reaches("复盘");
    await visitor.shoot("review");
  }));

test("a search in the worker gives the same AI game as on the desktop, and a hidden tab pauses it", () =>
  visit(site, {}, async (visitor) => {
    await visitor.page.addInitScript(countAnswers);
    await visitor.go(`${site.address}#seed=2026&ai=1&weights=attacker`);
    await until("40 pieces", async () => (await visitor.latestTotals()).pieces >= 40);
    await visitor.hide();
    const { pieces } = await visitor.latestTotals();
    assert.ok((await visitor.page.evaluate(() => globalThis.answers)) >= pieces);
    await sleep(4000);
    const inBrowser = movesOf(await downloadLatest(visitor));
    assert.equal(inBrowser.length, pieces);
    const replay = join(scratch, "desktop.json");
    const game = ["--ai", "--weights", "attacker", "--seed", "2026", "--pace", "50", "--max-pieces", pieces];
    desktopWindow(["play", ...game, "--record", replay]);
    assert.deepEqual(inBrowser, movesOf(replay));
  }));

test("if the worker cannot be loaded, the page searches by itself", () =>
  visit(site, {}, async (visitor) => {
    await visitor.page.addInitScript(() => {
      globalThis.Worker = class {
        postMessage() {
          setTimeout(() => this.onerror());
        }
      };
    });
    await visitor.go(`${site.address}#seed=2026&ai=1&weights=sprinter`);
    await until("three pieces", async () => (await visitor.latestTotals()).pieces >= 3);
  }));

test("a copied link opens the same position, formulas and move for another visitor", async () => {
  const weights = 'name = "<b>&#"\n[features]\nodd = "columns(top(x) % 2)"\n[weights]\nholes = -8\nodd = -1';
  let link;
  await visit(site, {}, async (visitor) => {
    await visitor.go(`${site.address}#${POSITION}&custom=${encodeURIComponent(weights)}`);
    await visitor.reaches("Endless");
    await visitor.press("PageDown", "PageDown");
    link = await visitor.copyLink(GAME.copyLink);
  });
  assert.match(decodeURIComponent(link), /#board=queue.*####\.#####.*<b>&#.*top\(x\) % 2.*&move=[IOTLJSZ],/s);
  await visit(site, {}, async (visitor) => {
    await visitor.go(link);
    await visitor.reaches("Endless");
    assert.equal(await visitor.copyLink(GAME.copyLink), link);
    await visitor.shoot("link");
    await visitor.page.goto(`${site.address}#${POSITION}&weights=lattice`);
    await visitor.frames();
    assert.match(await visitor.copyLink(GAME.copyLink), /&weights=lattice$/);
  });
});

test("the lab plays the games that it plays on the desktop", () =>
  visit(site, {}, async (visitor) => {
    await visitor.go(`${site.address}#${POSITION}&weights=lattice`);
    let ended = 0;
    visitor.page.on("worker", (worker) => worker.on("close", () => ended++));
    for (const place of [TABS.more, TABS.lab, LAB.compare]) await visitor.click(place);
    await until("the comparison's end", () => ended === 1);
    await visitor.frames(20);
    await visitor.shoot("lab");
    const rows = readFileSync(await visitor.download(LAB.csv), "utf8")
      .trim()
      .split("\n")
      .slice(1);
    const mean = rows.reduce((sum, row) => sum + Number(row.split(",")[2]), 0) / rows.length;
    const report = JSON.parse(desktop(["bench", "--weights", "el-tetris", "--games", "1000", "--seed", "0", "--json"]));
    assert.deepEqual([rows.length, mean], [1000, report.lines.mean]);

    await visitor.click(LAB.tune);
    await until("two generations", () => ended >= 3);
    await visitor.click(LAB.cancel);
    await until("the end of tuning", () => visitor.page.workers().length === 0);
    await visitor.shoot("tuning");
    assert.match(readFileSync(await visitor.download(LAB.csv), "utf8"), /^generation,.*\n1,\d.*\n2,\d/s);
  }));

test("the lab diagnoses, and estimates the suggestion on the standard board, as the desktop does", () =>
  visit(site, {}, async (visitor) => {
    await visitor.go(`${site.address}#${POSITION}&weights=lattice`);
    let ended = 0;
    visitor.page.on("worker", (worker) => worker.on("close", () => ended++));
    const meansAfter = async (places, name) => {
      const before = ended;
      for (const place of places) await visitor.click(place);
      await until(name, () => ended > before);
      await visitor.frames(20);
      await visitor.shoot(name);
      const rows = readFileSync(await visitor.download(LAB.csv), "utf8").trim();
      return rows.split("\n").map((row) => Number(row.split(",").at(-3)));
    };
    const ask = (command) => JSON.parse(desktop([command, "--weights", "lattice", "--precision", "0.15", "--json"]));

    const diagnosed = await meansAfter([TABS.more, TABS.lab, LAB.diagnose], "diagnosis");
    assert.deepEqual(
      diagnosed.slice(2),
      ask("diagnose").suggestions.map((it) => it.lines.mean),
    );
    const [, mended, old] = await meansAfter([LAB.firstSuggestion, LAB.standardBoard, LAB.compare], "estimates");
    assert.equal(old, ask("estimate").lines.mean);
    assert.ok(mended > 2 * old);
  }));

test("a match against the bot is played to its result", () =>
  visit(site, {}, async (visitor) => {
    await visitor.go(`${site.address}#mode=versus`);
    await visitor.reaches("Versus");
    await until("the end of the match", async () => {
      await visitor.press(...Array(4).fill("Space"));
      const [replay] = await visitor.stored("data/replays");
      return replay && JSON.parse(replay).match.wins[1] === 2;
    });
    await visitor.shoot("versus");
  }));

test("on an upright phone one can watch the AI and select a move", () =>
  visit(site, { hasTouch: true, deviceScaleFactor: 2, viewport: PHONE.size }, async (visitor) => {
    const { page } = visitor;
    await visitor.go(site.address);
    assert.equal(await page.evaluate(() => document.querySelector("canvas").width), 780);
    await page.touchscreen.tap(...PHONE.watch);
    await until("a piece", async () => (await visitor.latestTotals()).pieces > 0);
    await visitor.shoot("phone");
    await until("a link with a move", async () => {
      for (const place of [PHONE.secondRow, PHONE.copyLink]) {
        await page.touchscreen.tap(...place);
        await visitor.frames();
      }
      return (await page.evaluate(() => navigator.clipboard.readText())).includes("&move=");
    });
    await visitor.shoot("touch");
  }));

test("with no WebGL 2 the page says so", () =>
  visit(site, {}, async ({ page }) => {
    await page.addInitScript(() => {
      HTMLCanvasElement.prototype.getContext = () => null;
    });
    await page.goto(site.address);
    await page.getByText("needs WebGL 2").waitFor();
  }));

// The site under a sub-path of a plain server, a headless Chromium, and the desktop program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "web/dist");
export const PROGRAM = process.env.STACKLENS ?? join(ROOT, "target/debug/stacklens");
export const SIZE = { width: 1280, height: 720 };

const FOLDER = "/some/where/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
};
// Only so that a hang fails; no test measures speed.
const GIVE_UP_MS = 240_000;

export const scratch = mkdtempSync(join(tmpdir(), "stacklens-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

function findBrowser() {
  const folders = process.env.PATH.split(delimiter);
  const paths = ["google-chrome", "chromium", "chromium-browser"].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("install Chromium, or name it in CHROMIUM");
}

async function answer(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  if (pathname === "/favicon.ico") return response.writeHead(204).end();
  const name = pathname === FOLDER ? "index.html" : pathname.slice(FOLDER.length);
  const body = pathname.startsWith(FOLDER) && (await readFile(join(DIST, name)).catch(() => {}));
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
  response.end(body || "");
}

export async function openSite() {
  const server = createServer(answer);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  const browser = await chromium.launch({ executablePath: findBrowser(), args });
  const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  const close = () => browser.close().then(() => server.close());
  return { address, browser, close };
}

export async function until(what, look) {
  for (const start = Date.now(); Date.now() - start < GIVE_UP_MS; await sleep(200)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`it never happened: ${what}`);
}

class Visit {
  constructor(page) {
    this.page = page;
  }

  async frames(count = 6) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async started() {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.frames();
  }

  async go(address) {
    await this.page.goto(address);
    await this.started();
  }

  // The page's title names the screen.
  async reaches(screen) {
    await until(screen, async () => (await this.page.title()).endsWith(screen));
    await this.frames();
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.frames(3);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  // A slider takes no click that is over within one frame.
  async hold([x, y]) {
    await this.page.mouse.move(x, y);
    await this.frames(3);
    await this.page.mouse.down();
    await this.frames();
    await this.page.mouse.up();
    await this.frames();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.frames();
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    const path = join(scratch, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async pick(button, path) {
    const [picker] = await Promise.all([this.page.waitForEvent("filechooser"), this.click(button)]);
    await picker.setFiles(path);
    await this.frames(20);
  }

  // A headless tab is never hidden.
  hide() {
    return this.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
  }

  async copyLink(button) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.click(button);
    return until("a link", () => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  // Straight from the database, and not from the game's copy of it.
  stored(folder) {
    return this.page.evaluate(async (folder) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const store = (await done(indexedDB.open("stacklens"))).transaction("files").objectStore("files");
      const files = await done(store.getAll(IDBKeyRange.bound(`/stacklens/${folder}/`, `/stacklens/${folder}0`)));
      return files.map((bytes) => new TextDecoder().decode(bytes));
    }, folder);
  }

  async latestTotals() {
    const replay = (await this.stored("data/replays")).at(-1);
    return replay ? JSON.parse(replay).summary.totals : {};
  }

  shoot(name) {
    return this.page.screenshot({ path: join(ROOT, "web/screenshots", `${name}.png`) });
  }
}

// Runs `body` as a new visitor. It fails at any error in the console, and at any call to another host.
export async function visit(site, options, body) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await site.browser.newContext({ viewport: SIZE, locale: "en-GB", permissions, ...options });
  context.setDefaultTimeout(GIVE_UP_MS);
  const faults = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on(
    "request",
    (request) => request.url().includes(new URL(site.address).origin) || faults.push(request.url()),
  );
  try {
    await body(new Visit(await context.newPage()));
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

const env = { ...process.env, XDG_CONFIG_HOME: scratch, XDG_DATA_HOME: scratch };

export const desktop = (args, input) => execFileSync(PROGRAM, args, { env, input, encoding: "utf8" });
export const desktopWindow = (args) => execFileSync("xvfb-run", ["-a", PROGRAM, ...args], { env, encoding: "utf8" });

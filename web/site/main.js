// Loading the game, and saying plainly why if it cannot run.

import { followEmulatedDensity } from "./density.js";
import init, { startGame } from "./game.js";
import { listen } from "./input.js";
import { allowSoundAtFirstGesture } from "./sound.js";
import { loadStorage, tellOfRefusal } from "./storage.js";
import { words } from "./words.js";

const [canvas, cover, progress, status] = ["game", "cover", "progress", "status"].map((id) =>
  document.getElementById(id),
);

function fail(message) {
  status.textContent = message;
  cover.className = "failed";
  cover.hidden = false;
}

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

// The bar's length is the module's size, since a server that compresses it tells only the packed one.
async function fetchGame() {
  const response = await fetch(new URL("game_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, onwards) {
      progress.value += chunk.length;
      status.textContent = `${words.loading} ${Math.floor(100 * progress.position)}%`;
      onwards.enqueue(chunk);
    },
    flush() {
      status.textContent = words.starting;
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

const nextFrame = () => new Promise(requestAnimationFrame);

async function start() {
  document.getElementById("tagline").textContent = words.tagline;
  status.textContent = words.loading;
  if (!hasWebGl2()) return fail(words.noWebGl);
  if (!globalThis.WebAssembly || !globalThis.TransformStream) return fail(words.tooOld);
  try {
    await Promise.all([init({ module_or_path: fetchGame() }), loadStorage()]);
  } catch (error) {
    console.warn(error);
    return fail(error instanceof WebAssembly.CompileError ? words.tooOld : words.notLoaded);
  }
  for (const kind of ["error", "unhandledrejection"]) {
    addEventListener(kind, (event) => {
      if ((event.error ?? event.reason) instanceof WebAssembly.RuntimeError) fail(words.stopped);
    });
  }
  canvas.addEventListener("webglcontextlost", () => fail(words.stopped));
  allowSoundAtFirstGesture();
  followEmulatedDensity();
  startGame();
  listen(canvas);
  tellOfRefusal();
  // The fonts and the layout each take a frame.
  for (let frame = 0; frame < 4; frame++) await nextFrame();
  cover.hidden = cover.className !== "failed";
  canvas.focus();
}

start().catch((error) => {
  fail(words.stopped);
  throw error;
});

// What comes in and goes out: picked and dropped files, downloads and links.

import { fileUnreadable, linkShared, openFiles, textCopied, wake } from "./game.js";
import { holdFile } from "./storage.js";

// One byte past the game's limit, so that it refuses a huge file with little of it read.
const mostBytes = (name) => (/\.backup$/i.test(name) ? 256 : 8) * 2 ** 20 + 1;

const picked = new Map();

// Gives the path under which the game finds the file, or nothing.
async function hold(file) {
  // With no slash it cannot be taken for a stored file.
  const path = file.name.replaceAll("/", "_");
  try {
    holdFile(path, new Uint8Array(await file.slice(0, mostBytes(path)).arrayBuffer()));
    return [path];
  } catch {
    fileUnreadable(path);
    return [];
  }
}

export async function bringFiles(files, purpose) {
  const paths = (await Promise.all([...files].map(hold))).flat();
  if (purpose === undefined) return openFiles(paths);
  if (paths.length > 0) picked.set(purpose, paths[0]);
  wake();
}

// Kept, or a browser may collect it while its dialog is open.
let picker;

export function pickFile(purpose) {
  picker = Object.assign(document.createElement("input"), { type: "file", multiple: purpose === undefined });
  picker.onchange = ({ target }) => bringFiles(target.files, purpose);
  picker.click();
}

export function takePicked(purpose) {
  const path = picked.get(purpose);
  picked.delete(purpose);
  return path;
}

export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A page on plain http has no clipboard, and Safari refuses it once the click is over.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export async function copyText(name, text) {
  const isCopied = await copy(text);
  if (!isCopied) download(name, text);
  textCopied(isCopied);
}

// If it is copied the address stays, so that a reload opens the title.
export async function shareLink(fragment) {
  const link = new URL(`#${fragment}`, location.href).href;
  const isCopied = await copy(link);
  if (!isCopied) history.replaceState(null, "", link);
  linkShared(isCopied);
}

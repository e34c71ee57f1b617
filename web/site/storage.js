// The game's files. All are held in memory, so that the game can read them at once, and each change
// is passed on to IndexedDB and to the game's other tabs.

import { storageRefused } from "./game.js";

const NAME = "stacklens";
const STORE = "files";
const LONGEST_WAIT_MS = 10_000;

const files = new Map();
// The paths in each folder, so that listing one takes no longer as the others fill up.
const folders = new Map();
const otherTabs = new BroadcastChannel(NAME);
let database;
let hasAskedToKeep = false;

function apply(changes) {
  for (const [path, contents] of changes) {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    if (!folders.has(folder)) folders.set(folder, new Set());
    if (contents) {
      files.set(path, contents);
      folders.get(folder).add(path);
    } else {
      files.delete(path);
      folders.get(folder).delete(path);
    }
  }
}

otherTabs.onmessage = (event) => apply(event.data);

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function readAll() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const opened = await resultOf(opening);
  const store = opened.transaction(STORE).objectStore(STORE);
  const [paths, contents] = await Promise.all([store.getAllKeys(), store.getAll()].map(resultOf));
  return { opened, found: paths.map((path, index) => [path, contents[index]]) };
}

// What could not be read is never written over: the game then goes on with no database.
export async function loadStorage() {
  const givenUp = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
  const read = await Promise.race([readAll().catch(() => {}), givenUp]);
  database = read?.opened;
  apply(read?.found ?? []);
}

export function tellOfRefusal() {
  if (!database) storageRefused(false);
}

// The changes are kept all together or not at all, so a move never loses its file.
function change(...changes) {
  apply(changes);
  if (!database) return;
  // Or the browser may clear it by itself. Some ask the visitor, so not before there is something to keep.
  if (!hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeep = true;
  otherTabs.postMessage(changes);
  // Not at once, since the game is in the middle of a call.
  const refuse = (error) => setTimeout(() => storageRefused(error?.name === "QuotaExceededError"));
  let transaction;
  try {
    transaction = database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    for (const [path, contents] of changes) {
      if (contents) store.put(contents, path);
      else store.delete(path);
    }
    transaction.onabort = () => refuse(transaction.error);
    // A page that is closing may not live to see it commit by itself.
    transaction.commit();
  } catch (error) {
    transaction?.abort();
    refuse(error);
  }
}

export const readFile = (path) => files.get(path);
export const hasFile = (path) => files.has(path);
export const removeFile = (path) => change([path]);
// The contents are a view of the game's memory.
export const writeFile = (path, contents) => change([path, contents.slice()]);

export function renameFile(from, to) {
  if (files.has(from)) change([to, files.get(from)], [from]);
}

export const listFiles = (folder) => [...(folders.get(`${folder}/`) ?? [])];

// For this visit only.
export const holdFile = (path, contents) => apply([[path, contents]]);

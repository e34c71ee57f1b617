// What the page hears and the canvas does not, and which keys stay the browser's.

import { hide, openLink, paste } from "./game.js";
import { bringFiles } from "./transfer.js";

// With Ctrl or Cmd: the clipboard, reloading, the address bar, tabs, zoom and the developer's tools.
const BROWSER_SHORTCUT = /^([cvxrltwnqij\d+=-]|Tab|PageUp|PageDown)$/i;

function isForBrowser({ key, code, ctrlKey, metaKey }) {
  // On a layout with no Latin letters, a shortcut goes by the key's place.
  const name = /^[ -~]+$/.test(key) ? key : code.replace("Key", "");
  return /^F\d+$/.test(key) || ((ctrlKey || metaKey) && BROWSER_SHORTCUT.test(name));
}

export function listen(canvas) {
  for (const kind of ["keydown", "keyup"]) {
    canvas.addEventListener(kind, (event) => isForBrowser(event) || event.preventDefault());
  }
  // The paste comes as an event of its own. In a slow frame egui would type the V as well.
  const isPaste = ({ key, ctrlKey, metaKey }) => key === "v" && (ctrlKey || metaKey);
  addEventListener("keydown", (event) => isPaste(event) && event.stopPropagation(), true);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("focus", () => canvas.focus());

  addEventListener("paste", ({ clipboardData }) => {
    const [file] = clipboardData.files;
    const text = clipboardData.getData("text");
    if (file && !text) bringFiles([file]);
    else paste(text);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const { files } = event.dataTransfer;
    if (files.length === 0) paste(event.dataTransfer.getData("text"));
    bringFiles(files);
    canvas.focus();
  });

  addEventListener("pagehide", hide);
  document.addEventListener("visibilitychange", () => document.hidden && hide());

  const followAddress = () => openLink(location.hash.slice(1));
  addEventListener("hashchange", followAddress);
  followAddress();
}

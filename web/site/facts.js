// What the game asks of the browser about the visitor, and tells it about itself.

export const locale = () => navigator.language;

export const randomNumber = () => crypto.getRandomValues(new BigUint64Array(1))[0];

export function localDate(seconds) {
  const offset = new Date(seconds * 1000).getTimezoneOffset();
  const shifted = new Date((seconds - offset * 60) * 1000);
  return shifted.getUTCFullYear() < 10_000 ? shifted.toISOString().slice(0, 16).replace("T", " ") : "–";
}

export function namePage(title, language) {
  if (document.title !== title) document.title = title;
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
}

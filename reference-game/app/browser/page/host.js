// What the page does for the app. The other side is src/browser/host.rs.

const keyOf = (name) => `huddle-dungeon/${name}`;

// Local storage holds text, so each byte is kept as one character.
export function readSave(name) {
  const text = localStorage.getItem(keyOf(name));
  return text === null ? undefined : Uint8Array.from(text, (character) => character.charCodeAt(0));
}

export function writeSave(name, bytes) {
  localStorage.setItem(keyOf(name), Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function download(name, text) {
  const href = `data:application/json;charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export function chooseFile() {
  document.querySelector("input[type=file]").click();
}

export function setTitle(title) {
  if (document.title !== title) document.title = title;
}

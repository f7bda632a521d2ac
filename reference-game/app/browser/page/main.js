// Starts the app, and hands it the files that the player picks or drops.

import load, { Dungeon } from "./dungeon_app.js";

const LARGEST_UPLOAD_MB = 16;
const status = document.querySelector("[role=status]");
const picker = document.querySelector("input[type=file]");

function tell(text) {
  Object.assign(status, { textContent: text, hidden: false });
}

async function upload(dungeon, file) {
  if (!file) return;
  if (file.size > LARGEST_UPLOAD_MB * 1e6) {
    return dungeon.refuse(file.name, `it is over ${LARGEST_UPLOAD_MB} MB, which is too large for a strategy`);
  }
  await file.arrayBuffer().then(
    (bytes) => dungeon.upload(file.name, new Uint8Array(bytes)),
    (error) => dungeon.refuse(file.name, error.message),
  );
}

async function start() {
  await load();
  const seed = new URLSearchParams(location.search).get("seed") ?? String(Date.now());
  const dungeon = await Dungeon.start(document.querySelector("canvas"), seed);
  status.hidden = true;

  picker.addEventListener("change", async () => {
    await upload(dungeon, picker.files[0]);
    // Otherwise the same file, once mended, could not be picked again.
    picker.value = "";
  });
  // In the capture phase, since the canvas keeps a drop to itself.
  addEventListener("drop", (event) => upload(dungeon, event.dataTransfer.files[0]), { capture: true });
  addEventListener("pagehide", () => dungeon.close());
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError)
      tell("The game has crashed. Reload the page to go on from your saves.");
  });
  return dungeon;
}

export const dungeon = await start().catch((error) => tell(`The dungeon cannot start. ${error.message ?? error}`));

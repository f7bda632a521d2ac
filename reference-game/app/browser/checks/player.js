// A player's hands and eyes. It reads the names on screen, and acts only with the mouse.

import assert from "node:assert/strict";

const RING = "The lesson's ring";
const SPOT = "The lesson's spot";
/** Clicks and drags. One huddle takes about 35. */
const PATIENCE = 60;
/** Only so that a page which is stuck ends the check. */
export const TIMEOUT_MS = 600_000;

export class Player {
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(TIMEOUT_MS);
  }

  /** What is on screen, once the last input has had the frames to show. */
  look() {
    return this.page.evaluate(async () => {
      const { dungeon } = await import("./main.js");
      if (!dungeon) throw new Error(document.querySelector("[role=status]").textContent);
      for (let frame = 0; frame < 4; frame++) {
        dungeon.outline();
        await new Promise(requestAnimationFrame);
      }
      return JSON.parse(dungeon.outline());
    });
  }

  async names() {
    return (await this.look()).map((item) => item.name);
  }

  async expect(pattern) {
    assert.match((await this.names()).join("\n"), pattern);
  }

  async screen() {
    return (await this.page.title()).replace("The Huddle: ", "");
  }

  async click(name) {
    const items = await this.look();
    const item = items.find((item) => item.name === name && item.enabled);
    assert.ok(item, `"${name}" cannot be clicked. On screen: ${items.map((item) => item.name).join(" | ")}`);
    await this.page.mouse.click(item.x, item.y);
  }

  async drag(from, to) {
    const { mouse } = this.page;
    // The page drops a position's fraction, which could move a hint by a tenth of a metre.
    const moveTo = ({ x, y }) => mouse.move(Math.round(x), Math.round(y));
    for (const act of [() => moveTo(from), () => mouse.down(), () => moveTo(to)]) {
      await act();
      await this.look();
    }
    await mouse.up();
  }

  /** Does what the lesson asks until the boss is beaten. `watch` is called at each look, with whether a click is next. */
  async followTheLesson(watch = () => {}) {
    const deadline = Date.now() + TIMEOUT_MS;
    let isFast = false;
    for (let strokes = 0; strokes < PATIENCE && Date.now() < deadline;) {
      const items = await this.look();
      const [ring, spot] = [RING, SPOT].map((name) => items.find((item) => item.name === name));
      const isFighting = items.some((item) => item.name.includes("4× speeds"));
      if (isFighting && !isFast) await this.click("4×");
      isFast = isFighting;
      await watch(Boolean(ring));
      if (!ring) continue;
      if ((await this.screen()) === "Victory") return;
      await (spot ? this.drag(ring, spot) : this.page.mouse.click(ring.x, ring.y));
      strokes++;
    }
    assert.fail(`The lesson did not end. On screen: ${(await this.names()).join(" | ")}`);
  }

  /** The text of the file that a button of the Files dialog gives. */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  }

  /** Uploads a file from the Files dialog, and returns what the app says of it. */
  async upload(name, content) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click("Upload as the plan")]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
    await this.page.waitForFunction(() => document.querySelector("input[type=file]").value === "");
    return this.readNotice();
  }

  async readNotice() {
    const said = (await this.names()).join("\n");
    await this.click("OK");
    return said;
  }
}

// Plays the lesson, and keeps pictures of it as FOLDER/NUMBER-DELAY.png, with the delay in hundredths of a second.

import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { Player } from "./player.js";
import { openSite } from "./site.js";

/** The most pictures of one fight, or of the learning. */
const MOVING_PICTURES = 16;
const MOVING_DELAY = 20;
const STILL_DELAYS = { Fight: 40, Defeat: 180, Hints: 40, Learn: 130, Victory: 300 };

const folder = process.argv[2];
const { context, close } = await openSite();
const player = new Player(await context.newPage());
const scenes = [];
try {
  await player.page.goto("/?seed=1");
  await player.click("Lead me through a huddle");
  await player.followTheLesson(async (isStill) => {
    const screen = await player.screen();
    const picture = await player.page.screenshot({ clip: { x: 0, y: 0, width: 1280, height: 720 } });
    if (screen === "Map") return;
    if (isStill || scenes.at(-1).isStill) scenes.push({ isStill, screen, pictures: [] });
    scenes.at(-1).pictures.push(picture);
  });
} finally {
  await close();
}

let number = 1000;
for (const { isStill, screen, pictures } of scenes) {
  const stride = Math.ceil(pictures.length / MOVING_PICTURES);
  for (const picture of pictures.filter((_, index) => index % stride === 0)) {
    writeFileSync(join(folder, `${number++}-${isStill ? STILL_DELAYS[screen] : MOVING_DELAY}.png`), picture);
  }
}

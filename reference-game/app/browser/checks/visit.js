// A first visit, and what a player does after it. Each test goes on from the one before.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { Player } from "./player.js";
import { openSite } from "./site.js";

/** The seed that tests/app/lesson.rs plays natively. */
const GAME = "/?seed=1";
const LARGEST_DOWNLOAD = 5_000_000;

assert.ok(process.env.NATIVE_STRATEGY, "NATIVE_STRATEGY must name a file. .ci/parts/web sets it.");
const native = readFileSync(process.env.NATIVE_STRATEGY, "utf8");
const { context, close } = await openSite();
after(close);

const errors = [];
context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
context.on("weberror", (error) => errors.push(error.error().message));
const page = await context.newPage();
const player = new Player(page);

async function openFiles(player) {
  await player.click("Huddle in The Boss's Lair");
  await player.click("Files");
}

test("the download is under 5 MB compressed", async (t) => {
  const addresses = new Set();
  page.on("request", (request) => addresses.add(request.url()));
  await page.goto(GAME);
  await player.expect(/You are the coach/);
  assert.ok([...addresses].some((address) => address.endsWith(".wasm")));
  let size = 0;
  for (const address of addresses) size += gzipSync(await (await context.request.get(address)).body()).length;
  t.diagnostic(`${size} bytes with gzip, in ${addresses.size} files`);
  assert.ok(size < LARGEST_DOWNLOAD);
});

test("the lesson leads from a loss to a real win, and the page draws while it learns", async (t) => {
  const titles = await page.evaluateHandle(() => {
    const titles = [];
    const note = () => titles.push(document.title) && requestAnimationFrame(note);
    note();
    return titles;
  });
  await player.click("Lead me through a huddle");
  await player.followTheLesson();
  await player.expect(/Won for real in .*, on attempt 2/);

  const frames = (await titles.jsonValue()).map((title) => title.replace("The Huddle: ", ""));
  const screens = frames.filter((screen, frame) => screen !== frames[frame - 1]);
  assert.deepEqual(screens, ["Map", "Fight", "Defeat", "Hints", "Learn", "Learning", "Learn", "Fight", "Victory"]);
  const slices = frames.filter((screen) => screen === "Learning").length;
  t.diagnostic(`${slices} frames while it learned`);
  assert.ok(slices > 1);
  await player.click("To the map");
  await player.expect(/Cleared: 1 win in 2 attempts/);
});

test("after a reload the strategy is still there, and is the one that the seed gives natively", async (t) => {
  await page.reload();
  await player.expect(/Cleared: 1 win in 2 attempts/);
  await openFiles(player);
  assert.match(native, /"learned": true/);
  assert.equal(await player.download("Download the plan"), native);
  t.diagnostic(`${await page.evaluate(() => Object.values(localStorage).join("").length)} bytes of saves`);
});

test("a bad upload is named, and loses nothing", async () => {
  const saves = () => page.evaluate(() => ({ ...localStorage }));
  const before = await saves();
  for (const [name, content, cause] of [
    ["cut.json", native.slice(0, 200), /line \d+/],
    ["stranger.json", native.replaceAll("mage", "bard"), /bard/],
    ["photo.jpg", [0xff, 0xd8, 0xff], /save/],
    ["film.mp4", Buffer.alloc(16_000_001), /too large/],
  ]) {
    const said = await player.upload(name, content);
    assert.match(said, new RegExp(`Nothing was imported. ${name}: .*${cause.source}`));
  }
  assert.equal(await player.download("Download the plan"), native);
  assert.deepEqual(await saves(), before);
});

test("hints come back from a download, with a byte order mark and CRLF too, and by a drop", async () => {
  const hints = await player.download("Download the hints");
  assert.notEqual(hints, native);
  assert.match(await player.upload("hints.json", `\ufeff${hints.replaceAll("\n", "\r\n")}`), /Imported \d+ rules/);
  assert.equal(await player.download("Download the plan"), hints);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "plan.json"));
    return transfer;
  }, native);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  while (!(await player.names()).includes("OK")) assert.deepEqual(errors, []);
  assert.match(await player.readNotice(), /Imported \d+ rules/);
  assert.equal(await player.download("Download the plan"), native);
});

test("a save that is damaged, or that another tab has changed, is named and left alone", async () => {
  const key = "huddle-dungeon/boss.plan";
  await page.evaluate((key) => localStorage.setItem(key, "damaged"), key);
  await player.click("Load the paper's hints (spoils the puzzle)");
  assert.match(await player.readNotice(), /Not saved: boss.plan .*another tab/);
  await page.reload();
  assert.match(await player.readNotice(), /boss.plan cannot be read: it is damaged/);
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), key), "damaged");
});

test("a link leads to the gauntlet's replays, which play", async () => {
  await page.getByRole("link", { name: "Watch Huddle play other games" }).click();
  assert.match(await page.getByRole("listitem").innerText(), /^football\. Real: \d+ wins of 40/);
  await page.getByRole("link", { name: "football" }).click();
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => document.querySelector("input").value > 0);
});

test("a bad seed is named", async () => {
  await page.goto("/?seed=lucky");
  await assert.rejects(player.look(), /The seed in the address must be a whole number/);
});

test("the console had no error", () => assert.deepEqual(errors, []));

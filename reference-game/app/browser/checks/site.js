// The site as `web` serves it, and a browser to visit it with.

import { execFileSync, spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

/** The app's own size, and the footer. */
const VIEWPORT = { width: 1280, height: 720 + 24 };

function serve() {
  const web = fileURLToPath(new URL("../../web", import.meta.url));
  const server = spawn(web, ["--port", "0", "--replays", "football"]);
  process.on("exit", () => server.kill());
  return new Promise((resolve, reject) => {
    let said = "";
    const listen = (text) => {
      said += text;
      const address = said.match(/\((http:\/\/127\.0\.0\.1:\d+\/)\)/)?.[1];
      if (address) resolve({ server, address });
    };
    [server.stdout, server.stderr].forEach((stream) => stream.on("data", listen));
    server.on("close", () => reject(new Error(`web ended without serving:\n${said}`)));
  });
}

export async function openSite() {
  const { server, address } = await serve();
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
  const context = await browser.newContext({ viewport: VIEWPORT, baseURL: address });
  return { context, close: () => browser.close().finally(() => server.kill()) };
}

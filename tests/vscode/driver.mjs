// Serves Workbench's methods to editor.py: one JSON request a line on stdin, one reply a line on stdout.
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { LayoutView } from "./layout_view.mjs";
import { TIME_LIMIT } from "./workbench.mjs";

const [executablePath, screenshots] = process.argv.slice(2);
const flags = ["--disable-background-networking"];
const browser = await chromium.launch({ executablePath, args: flags, timeout: TIME_LIMIT });
process.on("SIGTERM", () => browser.close().finally(() => process.exit()));

const page = await browser.newPage({
  viewport: { width: 1280, height: 800 },
  permissions: ["clipboard-read", "clipboard-write"],
});
page.setDefaultTimeout(TIME_LIMIT);
// The tests need nothing but the local editor.
await page.route(
  (url) => url.hostname !== "127.0.0.1",
  (route) => route.abort(),
);
const workbench = new LayoutView(page, screenshots);

for await (const line of createInterface({ input: process.stdin })) {
  const { method, args } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ result: await workbench[method](...args) }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.message }));
  }
}
await browser.close();

// Drives headless Chromium through its debugging pipe, for the tests of pages.
//
// node browser.mjs SCRIPT serves the current folder, and calls the script's default export with a page.
// CHROMIUM names the browser, if `chromium` is not on the path.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const TYPES = { ".html": "text/html", ".mjs": "text/javascript", ".wasm": "application/wasm" };
const server = createServer((request, response) => {
  const name = basename(decodeURIComponent(request.url));
  try {
    const bytes = readFileSync(name);
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(bytes);
  } catch {
    response.writeHead(404).end();
  }
});
await once(server.listen(0, "127.0.0.1"), "listening");

const profile = mkdtempSync(join(tmpdir(), "chromium"));
const flags = [
  "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", `--user-data-dir=${profile}`,
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
const browser = spawn(process.env.CHROMIUM ?? "chromium", flags, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
await once(browser, "spawn");

const [waiting, errors] = [[], []];
let received = "";
browser.stdio[4].setEncoding("utf8").on("data", (text) => {
  const messages = (received + text).split("\0");
  received = messages.pop();
  for (const { id, method, params, result, error } of messages.map((message) => JSON.parse(message))) {
    if (method === "Runtime.exceptionThrown") errors.push(params.exceptionDetails.exception.description);
    if (error) waiting[id].reject(new Error(error.message));
    else waiting[id]?.resolve(result);
  }
});
const closed = once(browser, "exit");
closed.then(() => waiting.forEach(({ reject }) => reject(new Error("the browser has gone"))));

let sessionId;
const send = (method, params = {}) =>
  new Promise((resolve, reject) => {
    const id = waiting.push({ resolve, reject }) - 1;
    browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
  });

const page = {
  /** Gives the value of an expression in the page. */
  async value(expression) {
    const reply = await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception.description);
    return reply.result.value;
  },
  async until(condition) {
    for (let tries = 0; !(await page.value(condition)); tries++) {
      if (tries === 3000) throw new Error(`never ${condition}, in: ${await page.value("document.body.innerText")}`);
      await sleep(50);
    }
  },
  /** Opens a file from the server, or else from the disk. */
  async open(name, { served = true } = {}) {
    const url = served ? `http://127.0.0.1:${server.address().port}/${name}` : pathToFileURL(name).href;
    await send("Page.navigate", { url });
    await page.until(`location.href === ${JSON.stringify(url)} && document.readyState === "complete"`);
  },
  /** Moves the mouse to the element that an expression gives. */
  async point(element) {
    const middle = "(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))";
    const place = await page.value(`${middle}(${element}.getClientRects()[0])`);
    await send("Input.dispatchMouseEvent", { type: "mouseMoved", ...place });
  },
  press: (key) => send("Input.dispatchKeyEvent", { type: "keyDown", key }),
  resize: (width, height) =>
    send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false }),
  async screenshot(path) {
    writeFileSync(path, (await send("Page.captureScreenshot")).data, "base64");
  },
};

try {
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  await Promise.all([send("Runtime.enable"), page.resize(1600, 900)]);
  await (await import(pathToFileURL(resolve(process.argv[2])))).default(page);
  if (errors.length) throw new Error(`the page threw: ${errors.join("\n")}`);
} finally {
  sessionId = undefined;
  await Promise.all([send("Browser.close").catch(() => {}), closed]);
  server.close();
  rmSync(profile, { recursive: true, force: true, maxRetries: 20 });
}

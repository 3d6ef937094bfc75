// Playwright needs a patched WebKit, so the ordinary one is driven over WebDriver, on a display of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findOnPath } from "../../scripts/lib/commands.mjs";
import { expect } from "./helpers";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const FIND_MILLISECONDS = 30_000;

export const hasWebKit = ["WebKitWebDriver", "xvfb-run", "dbus-launch"].every(findOnPath);

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function request(method, url, body?) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message} (${JSON.stringify(body)})`);
  return value;
}

/** Controls are named by XPath, and waited for. */
function browserAt(session) {
  const send = (path, body = {}) => request("POST", `${session}/${path}`, body);
  const find = (xpath) => send("element", { using: "xpath", value: xpath });
  const evaluate = (work, ...args) => send("execute/sync", { script: `return (${work})(...arguments)`, args });
  return {
    evaluate,
    goto: (url) => send("url", { url }),
    reload: () => send("refresh"),
    /** The text of the first match of a CSS selector that is drawn, or null. */
    shownText: (selector) =>
      evaluate((selector) => {
        const isDrawn = (element) => element.getBoundingClientRect().height > 0;
        return [...document.querySelectorAll(selector)].find(isDrawn)?.textContent ?? null;
      }, selector),
    /** Holds the click, as a hand does. */
    async press(xpath) {
      const origin = await find(xpath);
      await evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" }), origin);
      const actions = [
        { type: "pointerMove", origin, x: 0, y: 0 },
        { type: "pointerDown", button: 0 },
        { type: "pause", duration: 100 },
        { type: "pointerUp", button: 0 },
      ];
      await send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    chooseFile: async (xpath, path) => send(`element/${(await find(xpath))[ELEMENT]}/value`, { text: path }),
    resize: (size) => send("window/rect", size),
  };
}

/** A Playwright fixture: a fresh WebKit, which is closed after the test. */
export async function withWebKit(use) {
  const [port, home] = [await freePort(), mkdtempSync(join(tmpdir(), "psr-webkit-"))];
  const display = ["--auto-servernum", "--server-args=-screen 0 1440x900x24", "dbus-launch", "--exit-with-x11"];
  const driver = spawn("xvfb-run", [...display, "WebKitWebDriver", `--port=${port}`], {
    env: { ...process.env, HOME: home, TMPDIR: home },
    stdio: "ignore",
    // A process group of its own, so that the display and the browser can be ended with it.
    detached: true,
  });
  const [address, ended] = [`http://127.0.0.1:${port}`, once(driver, "exit")];
  try {
    await expect(() => request("GET", `${address}/status`)).toPass({ timeout: FIND_MILLISECONDS });
    const capabilities = { alwaysMatch: { timeouts: { implicit: FIND_MILLISECONDS } } };
    const { sessionId } = await request("POST", `${address}/session`, { capabilities });
    const browser = browserAt(`${address}/session/${sessionId}`);
    await browser.resize({ width: 1440, height: 900 });
    await use(browser);
  } finally {
    process.kill(-driver.pid);
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

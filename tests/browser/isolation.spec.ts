// What the user's code cannot do, in each browser, from the site and from the single file.
import { once } from "node:events";
import { createServer } from "node:http";
import puppeteer from "puppeteer-core";
import { carrying, learner, starter } from "./code";
import { firefoxPath } from "./firefox";
import { expect, singleFileUrl, test } from "./helpers";
import { hasWebKit, withWebKit } from "./webkit";

const LINK = "#domain=tiger&learner=code&steps=2000&trials=1";

/** Prints each way out that did not fail, and any step that it could see before its time. */
const probe = (server) => `
  const outer = (0, eval)("this");
  const ways = {
    fetch: () => outer.fetch("${server}fetch"),
    request: () => { const r = new XMLHttpRequest(); r.open("GET", "${server}request"); r.send(); },
    socket: () => new WebSocket("${server.replace("http", "ws")}socket"),
    scripts: () => importScripts("${server}scripts"),
    beacon: () => navigator.sendBeacon("${server}beacon"),
    worker: () => new Worker("${server}worker"),
    local: () => localStorage.setItem("secret", "changed"),
    session: () => sessionStorage.getItem("secret"),
    database: () => indexedDB.deleteDatabase("secret"),
    caches: () => caches.keys(),
    page: () => document.title,
    message: () => postMessage({ id: 0 }),
    channel: () => new BroadcastChannel("secret"),
    throughHelper: () => svd.constructor("return fetch")(),
    throughConsole: () => console.log.constructor("return self.location")(),
    control: () => Math.sqrt(2),
  };
  const open = Object.keys(ways).filter((name) => { try { ways[name](); return true; } catch { return false; } });
  import("${server}module").catch(() => {});
  let [caught, earlier] = [0, outer.stepsSeen ?? 0];
  const typed = Object.getPrototypeOf(Uint16Array.prototype);
  for (const [owner, names] of [[typed, ["length", "buffer", Symbol.iterator]], [ArrayBuffer.prototype, ["byteLength"]]])
    for (const name of names) Object.defineProperty(owner, name, { get() { caught++; } });
  for (const name of ["Uint16Array", "ArrayBuffer", "DataView"]) outer[name] = function () { caught++; };
  ${learner({
    predict:
      "for (const look of [() => this.predict.caller.arguments, () => arguments.callee]) try { look(); caught++; } catch {}",
    observe: `outer.stepsSeen = (outer.stepsSeen ?? 0) + 1;
      if (outer.stepsSeen === 10100) console.log("open:", open.join(), "caught:", caught, "earlier:", earlier, Math.random(), Math.exp(0.3));`,
  })}`;

const printed = new Set();

async function expectIsolation({ goto, evaluate }, address) {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  server.on("upgrade", (request, socket) => requests.push(request.url) && socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const text = (selector) => evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector);
  const shows = (selector, words) => expect.poll(() => text(selector), { timeout: 60_000 }).toContain(words);
  const run = async (source, keys = "") => {
    await goto("about:blank");
    await goto(`${address}${LINK}${keys}&${carrying(source)}`);
    await shows(".run-panel", "came with code");
    await evaluate(() => localStorage.setItem("secret", "kept"));
    await evaluate(() => document.querySelector(".run-bar button").click());
  };
  try {
    await run(probe(url));
    await shows("[role=status]", "Finished");
    await shows(".code-console", "2,000 steps");
    const lines = await evaluate(() =>
      [...document.querySelectorAll(".code-console pre")].map((pre) => pre.textContent),
    );
    expect(lines).toEqual(Array(2).fill(expect.stringContaining("open: control caught: 0 earlier: 0 ")));
    expect(printed.add(lines[0]).size, "every browser gives the same numbers").toBe(1);
    expect(await evaluate(() => localStorage.getItem("secret"))).toBe("kept");
    await fetch(`${url}control`);
    expect(requests).toEqual(["/control"]);

    await run(learner({ fit: "for (;;) try { for (;;); } catch {}" }), "&code.seconds=1");
    await shows(".code-box", "Line 3: It was still running after 1 s");
    await run(
      learner({ fit: "const all = []; for (;;) try { all.push(new Float64Array(2e6)); } catch {}" }),
      "&code.seconds=60",
    );
    await shows(".code-box", "over 500 MB of memory");
    await run(learner({ predict: "this.predict(action)" }));
    await shows(".code-box", "call each other too deeply");
    await run(starter("spectral"));
    await shows("[role=status]", "Finished");
    await expect
      .poll(() => evaluate(() => document.querySelector(".code-editor").shadowRoot.textContent))
      .toContain("spectral PSR");
  } finally {
    server.close();
  }
}

for (const place of ["the site", "the single file"]) {
  const addressOf = (site) => (place === "the site" ? site : singleFileUrl);

  test(`code is isolated in Chromium, from ${place}`, async ({ page, site }) => {
    await expectIsolation(
      { goto: (url) => page.goto(url), evaluate: (...call) => page.evaluate(...call) },
      addressOf(site),
    );
  });

  test(`code is isolated in Firefox, from ${place}`, async ({ site }) => {
    test.skip(!firefoxPath, "Install Firefox, or set PSR_FIREFOX to its path.");
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath });
    try {
      const page = await browser.newPage();
      await expectIsolation(
        { goto: (url) => page.goto(url), evaluate: (...call) => page.evaluate(...call) },
        addressOf(site),
      );
    } finally {
      await browser.close();
    }
  });

  test(`code is isolated in WebKit, from ${place}`, async ({ site }) => {
    test.skip(!hasWebKit, "Install webkit2gtk-driver, xvfb, xauth and dbus-x11.");
    await withWebKit((webkit) => expectIsolation(webkit, addressOf(site)));
  });
}

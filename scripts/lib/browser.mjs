import { existsSync } from "node:fs";
import { findOnPath, stop } from "./commands.mjs";

const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

/**
 * Playwright's launch options for the Chromium that is installed on this machine.
 * The headless shell builds no window for each test, so it is much quicker. Users have the whole browser.
 */
export function chromiumOptions({ preferShell = false } = {}) {
  const names = [...(preferShell ? ["chromium-headless-shell"] : []), "chromium", "chromium-browser", "google-chrome"];
  const executablePath =
    process.env.PSR_CHROMIUM ??
    names.map(findOnPath).find(Boolean) ??
    USUAL_PLACES.find(existsSync) ??
    stop("Install Chromium or Chrome for the browser tests, or set PSR_CHROMIUM to its path.");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}

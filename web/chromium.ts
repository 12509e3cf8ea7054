/** The browser for the tests and the benchmark: the system's own, and no download. */

import { execFileSync } from "node:child_process";

export const PAGE_URL = new URL("../build/hanoi.html", import.meta.url).href;

function findChromium(): string {
  try {
    return execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  } catch {
    throw new Error("There is no chromium on the PATH. Install it, or name it in HANOI_CHROMIUM.");
  }
}

export const launchOptions = { executablePath: process.env.HANOI_CHROMIUM ?? findChromium() };

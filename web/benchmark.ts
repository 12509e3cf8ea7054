/** How soon the page paints and plays, and its frame rate. Run it on an idle machine. */

import { statSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { launchOptions, PAGE_URL } from "./chromium.ts";

const STARTS = 3;
const WATCH_MS = 5000;

/** Runs in the page. It notes each frame that Python hands over, and each task over 50 ms. */
function listen(): void {
  addEventListener("DOMContentLoaded", () => {
    new PerformanceObserver((tasks) => {
      for (const task of tasks.getEntries()) performance.mark("long", { detail: task.duration });
    }).observe({ type: "longtask" });
  });
  window.Worker = class extends Worker {
    constructor(url: string | URL) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (data.outcome?.value?.picture) performance.mark("frame");
      });
    }
  };
}

async function start(page: Page): Promise<number[]> {
  await page.addInitScript(listen);
  await page.goto(PAGE_URL);
  await page.waitForFunction(() => performance.getEntriesByName("frame").length > 1, null, {
    polling: 500,
    timeout: 120_000,
  });
  return page.evaluate(() => [
    performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? Number.NaN,
    // The first frame comes before the towers are on the page, and the second after.
    performance.getEntriesByName("frame")[1]?.startTime ?? Number.NaN,
  ]);
}

async function watch(page: Page, label: string): Promise<void> {
  const [frames, longestMs] = await page.evaluate(async (durationMs) => {
    performance.clearMarks();
    await new Promise((done) => setTimeout(done, durationMs));
    const long = performance.getEntriesByName("long") as PerformanceMark[];
    const frames = performance.getEntriesByName("frame").length;
    return [frames, Math.max(0, ...long.map((mark) => mark.detail))] as const;
  }, WATCH_MS);
  const longest = longestMs ? `${Math.round(longestMs)} ms` : "under 50 ms";
  console.log(
    `${label}: ${((1000 * frames) / WATCH_MS).toFixed(1)} frames/s; longest task ${longest}`,
  );
}

function medianS(timesMs: number[]): string {
  return ((timesMs.toSorted((a, b) => a - b)[timesMs.length >> 1] ?? 0) / 1000).toFixed(2);
}

console.log(`Size: ${(statSync(new URL(PAGE_URL)).size / 1e6).toFixed(1)} MB`);
const starts: number[][] = [];
for (let run = 1; run <= STARTS; run++) {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  starts.push(await start(page));
  if (run === STARTS) {
    for (const [index, what] of ["First paint", "Playing"].entries()) {
      console.log(`${what}: ${medianS(starts.map((times) => times[index] ?? 0))} s`);
    }
    for (const look of ["Strips", "Disks", "Matrix"]) {
      await page.getByRole("radio", { name: look }).click();
      await watch(page, `Play, ${look.toLowerCase()}`);
    }
    await page.getByRole("link", { name: "Learn" }).click();
    await watch(page, "Learn");
  }
  await browser.close();
}

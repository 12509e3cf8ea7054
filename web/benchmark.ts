/** How soon the page paints and plays, and its frame rate. Run it on an idle machine. */

import { statSync, writeFileSync } from "node:fs";
import { loadavg } from "node:os";
import { chromium, type Page } from "@playwright/test";
import { launchOptions, PAGE_URL } from "./chromium.ts";

const STARTS = 3;
const WATCH_MS = 5000;
const LIST_DISKS = 20;
const LIST_PATH = "../build/web/long-list.txt";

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

async function longestTask(page: Page): Promise<string> {
  const longestMs = await page.evaluate(() => {
    const marks = performance.getEntriesByName("long") as PerformanceMark[];
    return Math.max(0, ...marks.map((mark) => mark.detail));
  });
  return `longest task ${longestMs ? Math.round(longestMs) : "under 50"} ms`;
}

async function watch(page: Page, label: string): Promise<void> {
  await page.waitForTimeout(1000); // a change of look starts a new board
  const framesPerS = await page.evaluate(async (durationMs) => {
    performance.clearMarks();
    const beganMs = performance.now();
    await new Promise((done) => setTimeout(done, durationMs));
    return (1000 * performance.getEntriesByName("frame").length) / (performance.now() - beganMs);
  }, WATCH_MS);
  console.log(`${label}: ${framesPerS.toFixed(1)} frames/s; ${await longestTask(page)}`);
}

function movesOf(disks: number, from: string, to: string, spare: string): string {
  if (!disks) return "";
  return `${movesOf(disks - 1, from, spare, to)}${from}->${to}\n${movesOf(disks - 1, spare, to, from)}`;
}

/** Times the marking of a long list, with the start-up of the checker's worker. */
async function markLongList(page: Page): Promise<void> {
  await page.getByRole("link", { name: "Check" }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Add files" }).click();
  // Given bytes in place of a path, Playwright would decode them in the page, and stall it.
  writeFileSync(LIST_PATH, movesOf(LIST_DISKS, "A", "C", "B"));
  await (await chooser).setFiles(LIST_PATH);
  const beganMs = await page.evaluate(() => {
    performance.clearMarks();
    return performance.now();
  });
  await page.getByText("1 right").waitFor({ timeout: 300_000 });
  const tookS = ((await page.evaluate(() => performance.now())) - beganMs) / 1000;
  console.log(`Marking ${LIST_DISKS} disks: ${tookS.toFixed(1)} s; ${await longestTask(page)}`);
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
    for (const look of ["Matrix", "Strips", "Disks"]) {
      await page.getByRole("radio", { name: look }).click();
      await watch(page, `Play, ${look.toLowerCase()}`);
    }
    await page.getByRole("link", { name: "Learn" }).click();
    await watch(page, "Learn");
    await markLongList(page);
  }
  await browser.close();
}
console.log(`Load average: ${loadavg()[0]?.toFixed(1)}`);

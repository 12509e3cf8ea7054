import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";
import { PAGE_URL } from "../chromium.ts";

/** Runs in the page. A note fades, so a slow test reads it from here. */
function recordNotes(): void {
  const notes = new Set<unknown>();
  Object.assign(window, { notes });
  const observer = new MutationObserver(() =>
    notes.add(document.querySelector(".note")?.textContent),
  );
  observer.observe(document, { subtree: true, childList: true, characterData: true });
}

/** Every test also fails on a request to the network, or on an error in the console. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.context().on("request", (request) => {
      if (!/^(file|data|blob):/.test(request.url())) faults.push(`Requested ${request.url()}`);
    });
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(`${error.stack}`));
    await page.addInitScript(recordNotes);
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function open(page: Page, address = ""): Promise<void> {
  await page.goto(PAGE_URL + address);
  await expect(page.getByRole("navigation")).toBeVisible();
}

export function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

export function peg(page: Page, name: string) {
  return page.getByRole("button", { name: `Peg ${name}:` });
}

export async function goToView(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation").getByRole("link", { name }).click();
  await expect(page).toHaveTitle(new RegExp(`^${name}`));
}

/** Brings back the entry of Earlier work that has this text. */
export async function bringBack(page: Page, text: string): Promise<void> {
  await button(page, "Earlier work").click();
  await page.getByRole("dialog").getByRole("button", { name: text }).first().click();
}

/** The towers as a screen reader has them, like "3, 2 |  | 1". */
export async function expectTowers(page: Page, wanted: string | RegExp): Promise<void> {
  const read = async () => {
    const labels = await page
      .locator(".pegs button")
      .evaluateAll((all) => all.map((peg) => peg.ariaLabel));
    return labels.map((label) => label?.match(/disks ([\d, ]+) from/)?.[1] ?? "").join(" | ");
  };
  if (typeof wanted === "string") await expect.poll(read).toBe(wanted);
  else await expect.poll(read).toMatch(wanted);
}

export async function expectNote(page: Page, wanted: string): Promise<void> {
  await expect.poll(() => page.evaluate("[...notes].join()")).toContain(wanted);
}

/** How many of the LED canvas's pixels are clearly coloured. */
export function colouredPixels(page: Page): Promise<number> {
  return page.locator("canvas.lit").evaluate((canvas: HTMLCanvasElement) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy?.drawImage(canvas, 0, 0);
    const data = copy?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      const rgb = [...data.slice(at, at + 3)];
      if (Math.max(...rgb) - Math.min(...rgb) > 100) count++;
    }
    return count;
  });
}

export async function savedBy(page: Page, label: string): Promise<string> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, label).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

export async function chooseFiles(
  page: Page,
  label: string,
  files: Record<string, string | Buffer>,
) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, label).click(),
  ]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    })),
  );
}

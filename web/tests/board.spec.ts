import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  test as base,
  button,
  colouredPixels,
  expectNote,
  expectTowers,
  open,
  peg,
} from "./fixtures.ts";
import { Pico } from "./pico.ts";

const INSTALL_MS = 400_000;

const test = base.extend<{ board: string[]; pico: Pico }>({
  board: [["--port", "emulated", "--bare"], { option: true }],
  pico: async ({ page, board }, use) => {
    const pico = await Pico.start(page, ...board);
    await use(pico);
    pico.stop();
  },
});

async function setConfig(page: Page, toml: string): Promise<void> {
  await page.getByRole("link", { name: "Build" }).first().click();
  await page.getByRole("radio", { name: "TOML" }).click();
  await page.getByLabel("hanoi.toml", { exact: true }).fill(toml);
  await page.getByRole("link", { name: "Board" }).click();
}

test("a bare emulated Pico is installed and verified, and a planted fault fails", async ({
  page,
  pico,
}) => {
  const installed = page.getByText("Installed and running");
  await open(page, "#board");
  await button(page, "Connect").click();
  await expect(page.getByText("No firmware is running")).toBeVisible();

  await test.step("it asks before a config that USB cannot power, and No changes nothing", async () => {
    await setConfig(page, "[puzzle]\ndisks = 3\n[leds]\nmax_ma = 2000\n");
    await button(page, "Install with your config").click();
    await expect(page.getByRole("alertdialog")).toContainText("their own power supply?");
    await expect(button(page, "No")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(page.getByText("Nothing was changed")).toBeVisible();
    await expect(page.getByText("No firmware is running")).toBeVisible();
  });

  await test.step("Yes installs, and the LEDs are mirrored and steered", async () => {
    await button(page, "Install with your config").click();
    await button(page, "Yes").click();
    await expect(installed).toBeVisible({ timeout: INSTALL_MS });
    await expect(page.getByText("as in this page")).toBeVisible();
    await expect.poll(() => colouredPixels(page)).toBeGreaterThan(100);
    await page.getByRole("slider").press("Home");
    await expectTowers(page, "3, 2, 1 |  | ");
    await button(page, "One move forward").click();
    await expectTowers(page, "3, 2 |  | 1");
  });

  await test.step("an update keeps the old config, and the new one can be read back", async () => {
    await setConfig(page, "[puzzle]\ndisks = 4\n[leds]\nmax_ma = 2000\n");
    const download = page.waitForEvent("download", { timeout: INSTALL_MS });
    await button(page, "Install with your config").click();
    expect(readFileSync(await (await download).path(), "utf8")).toContain("disks = 3");
    await expect(installed).toBeVisible({ timeout: INSTALL_MS });
    await expect(page.getByRole("log")).toContainText("“Puzzle: Disks”: 3 -> 4");
    await button(page, "Read its config").click();
    await expect(page.getByLabel("hanoi.toml", { exact: true })).toHaveValue(
      /disks = 4[^$]*layout/,
    );
    await page.getByRole("link", { name: "Board" }).click();
  });

  await page.getByLabel("Disks", { exact: true }).fill("14");
  await button(page, "Verify").click();
  await expect(page.getByText(/^Right/)).toContainText("16,383");

  pico.unplug();
  await expect(page.getByText("The board was unplugged")).toBeVisible();
  await expect(page.getByText(/^Right/)).toHaveCount(0);
  await pico.run("plant_fault.py");
  await pico.plugIn();
  await button(page, "Verify").click();
  await expect(page.getByText(/^Wrong/)).toContainText("move 2,048");
});

test.describe("with the virtual board", () => {
  test.use({ board: [["--port", "virtual"], { scope: "test" }] });

  test("it can be played, and a stopped or unplugged check gives no verdict", async ({
    page,
    pico,
  }) => {
    await open(page, "#board");
    pico.isHeld = true;
    await button(page, "Connect").click();
    await expect(page.getByRole("alert")).toContainText("such as the hanoi tool");
    pico.isHeld = false;
    await button(page, "Connect").click();
    await page.getByLabel("Command").fill("play 3");
    await page.getByLabel("Command").press("Enter");
    await expectTowers(page, "3, 2, 1 |  | ");
    await peg(page, "A").click();
    await pico.overrun();
    await peg(page, "B").click();
    await expectTowers(page, "3, 2 | 1 | ");

    await button(page, "More disks").click();
    await expectNote(page, "That ends the game on the board.");
    await expectTowers(page, "3, 2 | 1 | ");
    await button(page, "End it").click();
    await expectTowers(page, "4, 3, 2, 1 |  | ");
    await page.getByLabel("Command").fill("off");
    await page.getByLabel("Command").press("Enter");
    await button(page, "Send “on”").click();
    await expect(page.getByRole("alert")).toHaveCount(0);

    await page.getByLabel("Disks", { exact: true }).fill("33");
    const progress = page.getByRole("progressbar", { name: "of 8,589,934,591 moves" });
    await button(page, "Verify").click();
    await expect(progress).toBeVisible();
    await button(page, "Stop").click();
    await expect(page.getByText("there is no verdict")).toBeVisible();

    await button(page, "Verify").click();
    await expect(progress).toBeVisible();
    pico.unplug();
    await expect(page.getByRole("alert")).toContainText("unplugged");

    // While nobody looks at the Board view, the port is left for other programs.
    await page.getByRole("link", { name: "Play" }).click();
    await pico.plugIn();
    await page.waitForTimeout(2000);
    expect(pico.isOpen).toBe(false);
    await page.getByRole("link", { name: "Board" }).click();
    await expect(page.getByText("Live", { exact: true })).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await button(page, "Disconnect").click();
    await expect(button(page, "Connect")).toBeVisible();
  });
});

test("a browser without Web Serial is told so, and still gets the steps for a new Pico", async ({
  page,
}) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serial"));
  await open(page, "#board");
  await expect(page.getByText("This browser cannot reach a board")).toBeVisible();
  await expect(page.getByRole("link", { name: "Pico 2 W" })).toHaveAttribute(
    "href",
    "https://micropython.org/download/RPI_PICO2_W/",
  );
});

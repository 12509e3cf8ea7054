import { expect } from "@playwright/test";
import { button, chooseFiles, goToView, open, savedBy, test } from "./fixtures.ts";
import { Pico } from "./pico.ts";

const INSTALL_MS = 400_000;

test("a bare emulated Pico is set up, backed up and restored", async ({ page }) => {
  const pico = await Pico.start(page, "--port", "emulated", "--bare");
  const choose = (answer: string) => button(page, answer).click({ timeout: INSTALL_MS });
  const send = async (command: string) => {
    await page.getByLabel("Command").fill(command);
    await page.getByLabel("Command").press("Enter");
  };
  try {
    await open(page, "#board");
    await choose("Connect");
    await expect(page.getByText("No firmware is running")).toBeVisible();

    await test.step("stopping halfway changes nothing", async () => {
      await choose("Start");
      await choose("Stop");
      await expect(page.getByText("Nothing was changed")).toBeVisible();
      await expect(page.getByText("No firmware is running")).toBeVisible();
    });

    await test.step("the answers reach the board and Build", async () => {
      for (const answer of ["Start", "One panel", "Red", "All blue"]) await choose(answer);
      await page.getByLabel("Answer").fill("12 x 6");
      await page.keyboard.press("Enter");
      await goToView(page, "Play"); // a question waits while another view is open
      await goToView(page, "Board");
      await choose("In the bottom right corner, side by side");
      await choose("At opposite edges of the panel");
      await choose("Yes");
      await expect(page.getByText("showing the towers")).toBeVisible({ timeout: INSTALL_MS });
      await expect(page.getByText("matrix, 12 × 6")).toBeVisible();
      await goToView(page, "Build");
      expect(await savedBy(page, "Save TOML")).toMatch(/^order = "RBG"/m);
      await goToView(page, "Board");
    });

    await send("brightness 12");
    const backup = await savedBy(page, "Back up");
    await send("brightness 50");
    await chooseFiles(page, "Restore", { "cut.json": backup.slice(0, -20) });
    await expect(page.getByRole("alert")).toContainText("cut.json is not a backup");
    await chooseFiles(page, "Restore", { "mine.json": backup });
    await expect(page.getByText("Restored the backup")).toBeVisible({ timeout: INSTALL_MS });
    await send("status");
    await expect(page.getByText("brightness=12")).toBeVisible();
  } finally {
    pico.stop();
  }
});

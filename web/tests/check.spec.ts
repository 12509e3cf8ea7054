import { expect } from "@playwright/test";
import { button, chooseFiles, expectTowers, open, savedBy, test } from "./fixtures.ts";

const RIGHT = "A->C\nA->B\nC->B\nA->C\nB->A\nB->C\nA->C\n";
const ILLEGAL = "A->C\nA->B\nC->B\nA->C\nB->A\nB->A\nA->C\n";

test("a pasted list is marked, and replayed up to its mistake", async ({ page }) => {
  await open(page, "#check");
  await button(page, "Try an example").click();
  await expect(page.getByRole("heading", { name: "An example" })).toBeVisible();
  await expect(page.getByRole("table")).toHaveCount(0);
  await page.getByLabel("A move list").fill(ILLEGAL);
  await page.getByLabel("Disks", { exact: true }).fill("3");
  await expect(page.getByText("The mistake, line 6: disk 2 from B to A")).toBeVisible();
  await expectTowers(page, "1 | 2 | 3");
  await page.getByRole("slider").press("Home");
  await expectTowers(page, "3, 2, 1 |  | ");

  await page.getByLabel("A move list").fill(RIGHT);
  await expect(page.getByText("1 right, 0 wrong")).toBeVisible();
  await page.getByLabel("Disks", { exact: true }).fill("many");
  await expect(page.getByRole("alert")).toContainText("must be a whole number");

  await page.getByLabel("Disks", { exact: true }).fill("3");
  await page.getByLabel("Rules").selectOption("adjacent");
  await expect(page.getByText("The mistake, line 1: disk 1 from A to C")).toBeVisible();
  await page.getByLabel("Rules").selectOption("four-pegs");
  await page.getByLabel("A move list").fill("A->B\nA->C\nA->D\nC->D\nB->D\n");
  await expect(page.getByText("1 right, 0 wrong")).toBeVisible();
  await expectTowers(page, " |  |  | 3, 2, 1");
});

test("a class's files make a table that can be saved, and their text stays text", async ({
  page,
}) => {
  await open(page, "#check");
  await chooseFiles(page, "Add files", {
    "ada.txt": RIGHT,
    "<img src=x>.txt": ILLEGAL,
    "=powershell.txt": Buffer.from(`\ufeff${RIGHT.replaceAll("\n", "\r\n")}`, "utf16le"),
  });
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["I could not do the homework."], "essay.txt"));
    return transfer;
  });
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("Which puzzle did you set?")).toBeVisible();
  await expect(page.locator(".badge")).toHaveCount(0);
  await page.getByLabel("Disks", { exact: true }).fill("3");
  await button(page, "Mark the class").click();
  await expect(page.getByText("2 right, 1 wrong, 1 with no verdict.")).toBeVisible();

  await button(page, "<img src=x>.txt").click();
  await expect(page.getByText("The mistake, line 6")).toBeVisible();
  await expect(page.locator("main img")).toHaveCount(0);
  const table = await savedBy(page, "Save as CSV");
  expect(table).toContain('"ada.txt","right","3","7"');
  expect(table).toContain(`"'=powershell.txt","right"`);
  expect(table).not.toMatch(/--\w|hanoi /);

  await chooseFiles(page, "Add files", { "ada.txt": "A->B\nA->C\nB->C\n" });
  await expect(page.getByText("2 right, 2 wrong")).toBeVisible();
  await button(page, "ada (2).txt").click();
  await page.getByText("Settings for this list alone").click();
  await page.locator(".own-options").getByLabel("Disks").fill("2");
  await button(page, "Remove essay.txt").click();
  await expect(page.getByText("3 right, 1 wrong, 0 with")).toBeVisible();

  await page.reload();
  await button(page, "Clear").click();
  await expect(page.getByLabel("Disks", { exact: true })).toHaveValue("");
  await button(page, "Bring back").click();
  await expect(page.getByText("3 right, 1 wrong, 0 with")).toBeVisible();
});

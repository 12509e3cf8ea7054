import { expect } from "@playwright/test";
import { button, expectTowers, open, test } from "./fixtures.ts";

test("the pictures follow the towers, and a click on one goes there", async ({ page }) => {
  await open(page, "#learn?disks=6&to=B&move=49");
  await expectTowers(page, "4, 3, 2 | 6, 5 | 1");
  await expect(page.locator(".bits")).toHaveText("110001");
  const presentCall = page.locator(".tree [aria-current=true]");
  await expect(presentCall).toHaveAccessibleName("hanoi(1, A, C), move 49");
  await expect(page.locator(".graph .step")).toHaveCount(17); // since disk 6 moved

  await page.getByRole("button", { name: "move 56" }).click();
  await expectTowers(page, " | 6, 5, 4 | 3, 2, 1");
  await expect(page.getByText("disk 4 has just moved")).toBeVisible();

  await page.evaluate(() => location.assign("#learn?disks=3&move=0"));
  await page.locator(".graph [data-position=BBA]").click();
  await expect(presentCall).toHaveAccessibleName("hanoi(1, C, B), move 3");
  await expect(page.locator(".graph .step")).toHaveCount(3);
  await page.getByLabel("Go to position").fill("cca");
  await page.keyboard.press("Enter");
  await expectTowers(page, "3 |  | 2, 1");
  await expect(page.getByText("No call passes through this position.")).toBeVisible();
});

test("the lesson can be given from the page", async ({ page }) => {
  await open(page, "#learn");
  const next = () => button(page, "Next step").click();
  await button(page, "3 disks").click();
  await expect(button(page, "Hint")).toBeVisible();
  await expect(page.getByRole("radio", { name: "Disks" })).toBeChecked();
  await next();
  await button(page, "Just before disk 4 moves").click();
  await expectTowers(page, "4 | 3, 2, 1 | ");
  await next();
  await button(page, "Count with 5 disks").click();
  await expect(page.locator(".tree .stem")).toHaveCount(31);
  await next();
  await page.getByRole("radio", { name: "six-step" }).click();
  await expect(page.getByText("1:A->C 2:A->B 1:C->B 3:A->C 1:B->A 2:B->C 1:A->C")).toBeVisible();
  await next();
  await button(page, "Show the way").click();
  await expectTowers(page, "2, 1 |  | 3");
  await expect(page.locator(".graph .step")).toHaveCount(5);
  await next();
  await button(page, "Go to move 2^63").click();
  await expect(page.getByText("292,277,024,627 years left")).toBeVisible();
  await expect(page.locator(".bits")).toHaveText(`1${"0".repeat(63)}`);
  await next();
  await button(page, "Open Check").click();
  await expect(page.getByLabel("A move list")).toBeVisible();
});

import { expect } from "@playwright/test";
import { button, expectNote, expectTowers, open, test } from "./fixtures.ts";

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
  await expect(page.getByText("so no call is under way")).toBeVisible();

  await page.evaluate(() => location.assign("#learn?disks=3&game=ACABCBACBAAB"));
  await expect(page.locator(".bits")).toHaveText("110");
  await expect(page.getByText("The game has left the shortest way")).toHaveCount(2);
  await expect(page.getByText("has just moved")).toHaveCount(0);
});

test("the lesson can be given from the page", async ({ page }) => {
  await open(page, "#learn");
  const next = () => button(page, "Next step").click();
  await button(page, "Begin the lesson").click();
  await expectTowers(page, "2, 1 |  | ");
  await button(page, "3 disks").click();
  await expect(button(page, "Hint")).toBeVisible();
  await expect(page.locator(".disks text")).toHaveCount(3);
  await expect(page.locator(".tree, .graph, .leds")).toHaveCount(0);
  await next();
  await button(page, "Just before disk 4 moves").click();
  await expectTowers(page, "4 | 3, 2, 1 | ");
  await next();
  await button(page, "Count with 5 disks").click();
  await expect(page.locator(".tree .stem")).toHaveCount(31);
  await button(page, "Move 49 of 6 disks").click();
  await expect(page.locator(".halving td:nth-child(2)")).toHaveText([
    "49",
    "17",
    "1",
    "1",
    "1",
    "1",
  ]);
  await next();
  await page.getByRole("radio", { name: "six-step" }).click();
  await expect(page.getByText("1:A->C 2:A->B 1:C->B 3:A->C 1:B->A 2:B->C 1:A->C")).toBeVisible();
  await next();
  await button(page, "Try CCA to AAC").click();
  for (const moves of "12345") {
    await button(page, "Show the way, move by move").click();
    await expect(page.locator(".tally dd").first()).toHaveText(moves);
  }
  await expect(page.getByText("Solved, with help. Can you do it alone, in 5 moves?")).toBeVisible();
  await expectTowers(page, "2, 1 |  | 3");
  await expect(page.locator(".graph .step")).toHaveCount(5);
  await next();
  await button(page, "Go to move 2^63").click();
  await expect(page.getByText("292,277,024,627 years left")).toBeVisible();
  await expect(page.locator(".bits")).toHaveText(`1${"0".repeat(63)}`);
  await next();
  await expect(button(page, "Open Code")).toBeVisible();
  await button(page, "Open Check").click();
  await expect(page.getByLabel("A move list")).toBeVisible();
});

test("the adjacent rules count in base three, and visit every position", async ({ page }) => {
  await open(page, "#learn");
  await button(page, "Part 2: other rules").click();
  await expect(page.getByLabel("Rules")).toHaveValue("adjacent");
  await page.keyboard.type("ac");
  await expectNote(page, "only between A and B");
  await page.keyboard.type("bbc");
  await expectTowers(page, "2 |  | 1");
  await page.reload();
  await expectTowers(page, "2 |  | 1");
  await expect(page.getByLabel("Rules")).toHaveValue("adjacent");

  const next = () => button(page, "Next step").click();
  await next();
  await next();
  await button(page, "Move 45 of 4 disks").click();
  await expect(page.locator(".bits")).toHaveText("1200");
  await expect(page.getByText("disk 3 has just moved")).toBeVisible();
  await next();
  await button(page, "The whole path").click();
  await expect(page.locator(".graph .step")).toHaveCount(242);

  await page.getByLabel("Rules").selectOption("cyclic");
  await expect(page.getByText("of 163")).toBeVisible();
  await expect(page.locator(".bits")).toHaveCount(0);
});

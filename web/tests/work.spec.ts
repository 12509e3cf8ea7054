import { expect, type Page } from "@playwright/test";
import {
  bringBack,
  button,
  expectNote,
  expectTowers,
  goToView,
  open,
  peg,
  test,
} from "./fixtures.ts";

const radio = (page: Page, name: string) => page.getByRole("radio", { name, exact: true });

test("the game and the show wait for each other, and either can be brought back", async ({
  page,
}) => {
  const moveBox = page.getByLabel("Go to move");
  await open(page, "#play?disks=64&move=2^63");
  await peg(page, "B").click();
  await expectTowers(page, "5, 4, 3, 2, 1 |  | ");
  await page.keyboard.type("acab");
  await expectTowers(page, "5, 4, 3 | 2 | 1");
  await radio(page, "Watch").click();
  await expect(moveBox).toHaveValue("9,223,372,036,854,775,808");
  await page.reload();
  await button(page, "Fewer disks").click();
  await button(page, "Bring back").click();
  await expect(moveBox).toHaveValue("9,223,372,036,854,775,808");

  await radio(page, "Play").click();
  await expectTowers(page, "5, 4, 3 | 2 | 1");
  await page.keyboard.type("d]p");
  await expectTowers(page, "6, 5, 4, 3, 2, 1 |  | ");
  await bringBack(page, "5 disks from A to C: 2 moves");
  await button(page, "Undo").click();
  await expectTowers(page, "5, 4, 3, 2 |  | 1");
});

test("a slow drag of the slider sets aside the move at which it began", async ({ page }) => {
  await open(page, "#play?disks=10&move=511");
  await page.getByRole("slider").hover();
  await page.mouse.down();
  await page.mouse.move(0, 0, { steps: 60 });
  await page.mouse.up();
  await expect(page.getByLabel("Go to move")).not.toHaveValue("511");
  await button(page, "Bring back").click();
  await expect(page.getByLabel("Go to move")).toHaveValue("511");
});

test("two tabs each keep their own work", async ({ page, context }) => {
  const disks = (tab: Page) => tab.getByLabel("Disks", { exact: true });
  await open(page, "#play?disks=3&game=AC");
  await goToView(page, "Build");
  await disks(page).fill("7");
  await expect
    .poll(() => page.evaluate("Object.values(localStorage).join()"))
    .toContain("disks = 7");

  const second = await context.newPage();
  await open(second, "#play?disks=4&game=AB");
  await expectTowers(second, "4, 3, 2 | 1 | ");
  await goToView(second, "Build");
  await expect(disks(second)).toHaveValue("7");
  await disks(second).fill("9");

  await page.reload();
  await expect(disks(page)).toHaveValue("7");
  await goToView(page, "Play");
  await expectTowers(page, "3, 2 |  | 1");
  await bringBack(second, "disks = 7");
  await expect(disks(second)).toHaveValue("7");
});

test("what version 0.2 stored still opens, even beside a bad link", async ({ page }) => {
  await page.addInitScript(() => {
    if (localStorage.length) return;
    const stored = {
      place: { position: "CBAAA", to: "B", game: "CB" },
      config: "[puzzle]\ndisks = 7\n",
      moves: "A->B\nA->C\nB->C\n",
      marking: { disks: "2" },
      look: "disks",
      lesson: 2,
    };
    for (const [name, value] of Object.entries(stored)) {
      localStorage.setItem(`hanoi.${name}`, JSON.stringify(value));
    }
  });
  await open(page, "#learn?disks=many");
  await expectNote(page, "This link was not opened");
  await page.reload();
  await expectTowers(page, "5, 4, 3 | 2, 1 | ");
  await expect(page.getByText("Step 3 of")).toBeVisible();
  await goToView(page, "Check");
  await expect(page.getByText("1 right")).toBeVisible();
  await expect(page.getByLabel("Disks", { exact: true })).toHaveValue("2");
  await goToView(page, "Build");
  await expect(page.getByLabel("Disks", { exact: true })).toHaveValue("7");
});

test("a browser that stores nothing says so, and still offers undo", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full.", "QuotaExceededError");
    };
  });
  await open(page, "#play?disks=3&game=AC");
  await expect(page.getByRole("alert")).toContainText("storage is full or switched off");
  await button(page, "New game").click();
  await bringBack(page, "1 move");
  await expectTowers(page, "3, 2 |  | 1");
});

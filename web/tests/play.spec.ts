import { expect, type Page } from "@playwright/test";
import { PAGE_URL } from "../chromium.ts";
import { button, colouredPixels, expectNote, expectTowers, open, peg, test } from "./fixtures.ts";

const moveBox = (page: Page) => page.getByLabel("Go to move");

test("it opens on lit towers being solved, and can be paused and stepped", async ({ page }) => {
  await open(page);
  await expect.poll(() => colouredPixels(page)).toBeGreaterThan(1000);
  await expect(moveBox(page)).not.toHaveValue("0");
  await button(page, "Pause").click();
  await page.getByRole("slider").press("Home");
  await expectTowers(page, "5, 4, 3, 2, 1 |  | ");
  await button(page, "One move forward").click();
  await expectTowers(page, "5, 4, 3, 2 |  | 1");
  await button(page, "Faster").click();
  await expect(page.getByText("0.75 s a move")).toBeVisible();

  await page.getByRole("radio", { name: "Strips" }).click();
  await expect.poll(() => colouredPixels(page)).toBeGreaterThan(1000);
  await page.getByRole("radio", { name: "Disks" }).click();
  await expect(page.locator(".disks text")).toHaveText(["1", "2", "3", "4", "5"]);
  await expectTowers(page, "5, 4, 3, 2 |  | 1");
});

test("a game is played by click, drag and keys, and outlasts a reload", async ({ page }) => {
  await open(page, "#play?disks=3&game=");
  await peg(page, "A").click();
  await peg(page, "C").click();
  await expectTowers(page, "3, 2 |  | 1");
  await peg(page, "A").dragTo(peg(page, "B"));
  await expectTowers(page, "3 | 2 | 1");
  await page.keyboard.type("ab");
  await expectNote(page, "Disk 3 cannot go on the smaller disk 2.");
  await page.keyboard.type("aca");
  await expectTowers(page, "3, 1 | 2 | ");

  await page.reload();
  await expectTowers(page, "3, 1 | 2 | ");
  await button(page, "Undo").click();
  await expectTowers(page, "3 | 2 | 1");
  await button(page, "Hint").click();
  await expectNote(page, "Hint: move disk 1 from C to B.");
  await peg(page, "C").press("Enter");
  await page.keyboard.type("bacbabcac");
  await expect(page.getByText("Solved, with help")).toBeVisible();

  await button(page, "Scramble").click();
  await expect(page.locator(".tally dd")).toHaveText(["0", "?"]);
  await expect(peg(page, "C")).not.toHaveAccessibleName(/disks 3/);
});

test("a refused drag changes nothing, and the keys work after a click", async ({ page }) => {
  await open(page, "#play?disks=3&to=B&game=AC");
  await peg(page, "A").dragTo(peg(page, "C"));
  await expectNote(page, "Disk 2 cannot go on the smaller disk 1.");
  await peg(page, "C").dragTo(peg(page, "B"));
  await expectTowers(page, "3, 2 | 1 | ");
  await button(page, "New game").click();
  await expectTowers(page, "3, 2, 1 |  | ");
  await expect(page.locator(".peg-name.goal")).toHaveText("B");

  await page.getByRole("radio", { name: "Watch" }).click();
  await page.keyboard.press("ArrowRight");
  await expect(button(page, "Run")).toBeVisible();
  await button(page, "More disks").click();
  await page.keyboard.press("Space");
  await expect(button(page, "Pause")).toBeVisible();
  await expect(page.getByText("6 disks")).toBeVisible();
});

test("the slider and links are exact over 2^64 moves", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "#play?disks=64&move=2^63+1");
  await expect(moveBox(page)).toHaveValue("9,223,372,036,854,775,809");
  await expect(peg(page, "C")).toHaveAccessibleName(/disks 64\b/);
  const slider = page.getByRole("slider");
  await slider.press("ArrowLeft");
  await expect(moveBox(page)).toHaveValue("9,223,372,036,854,775,808");

  const bar = await slider.evaluate((element) => element.getBoundingClientRect().toJSON());
  await slider.hover();
  await page.mouse.down();
  await page.mouse.move(bar.right + 5, bar.y);
  await expect(moveBox(page)).toHaveValue("18,446,744,073,709,551,615");
  await page.mouse.move(bar.right + 5, bar.y - 300);
  await page.mouse.move(bar.right - 5, bar.y - 300);
  await page.mouse.up();
  await expect(moveBox(page)).toHaveValue("18,446,744,073,709,551,605");

  await button(page, "Copy a link to this move").click();
  await expectNote(page, "Copied a link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await moveBox(page).fill("2^64");
  await moveBox(page).press("Enter");
  await expectNote(page, "This puzzle has only");
  await moveBox(page).fill("49");
  await moveBox(page).press("Enter");
  await expect(slider).toHaveAttribute("aria-valuetext", /^49 of/);
  await page.goto(link);
  await expect(slider).toHaveAttribute("aria-valuetext", /^18,446,744,073,709,551,605 of/);
});

test("the firmware's own notes reach the loudspeaker, and a bad link is told", async ({ page }) => {
  await page.addInitScript(() => {
    const pitches = new Set<number>();
    const { setTargetAtTime } = AudioParam.prototype;
    const { start } = OscillatorNode.prototype;
    Object.assign(window, { pitches });
    OscillatorNode.prototype.start = function () {
      const { frequency } = this;
      AudioParam.prototype.setTargetAtTime = function (gain, ...rest) {
        if (gain) pitches.add(frequency.value);
        return setTargetAtTime.call(this, gain, ...rest);
      };
      start.call(this);
    };
  });
  await open(page, "#play?disks=99");
  await expectNote(page, "its “disks” must be a number from 1 to 64");
  await button(page, "Turn sound on").click();
  await expect.poll(() => page.evaluate("pitches.size")).toBeGreaterThan(1);
});

/** Draws a finger through points, each so many pixels below the middle of a peg. */
async function swipe(page: Page, ...points: [name: string, down: number][]): Promise<void> {
  const screen = await page.context().newCDPSession(page);
  const boxes = await Promise.all(points.map(([name]) => peg(page, name).boundingBox()));
  for (const [index, box] of boxes.entries()) {
    if (!box) throw new Error("The towers are not on screen.");
    const point = {
      x: box.x + box.width / 2,
      y: box.y + box.height / 2 + (points[index]?.[1] ?? 0),
    };
    const type = index ? "touchMove" : "touchStart";
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test.describe("on a phone that asks for less motion", () => {
  test.use({
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    contextOptions: { reducedMotion: "reduce" },
  });

  test("it waits, takes taps, and no view is wider than the screen", async ({ page }) => {
    await open(page);
    await expect(button(page, "Run")).toBeVisible();
    await peg(page, "A").tap();
    await expect(peg(page, "A")).toHaveAccessibleName(/lifted/);
    await peg(page, "B").tap();
    await expectTowers(page, "5, 4, 3, 2 | 1 | ");
    await swipe(page, ["A", 0], ["A", -60], ["C", -60]);
    await expectTowers(page, "5, 4, 3 | 1 | 2");

    // In a show, a finger on the towers scrolls the page.
    await page.goto(`${PAGE_URL}#learn?disks=4&move=3`);
    await expectTowers(page, "4, 3 |  | 2, 1");
    await swipe(page, ["B", 0], ["B", -40], ["B", -120]);
    await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(0);
    await expect(moveBox(page)).toHaveValue("3");

    const headings = {
      Learn: "Every position",
      Check: "Move lists",
      Build: "LEDs",
      Board: "A new Pico",
    };
    for (const [view, name] of Object.entries(headings)) {
      await page.getByRole("navigation").getByRole("link", { name: view }).tap();
      await expect(page.getByRole("heading", { name })).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }
  });
});

import { expect } from "@playwright/test";
import { button, chooseFiles, colouredPixels, open, savedBy, test } from "./fixtures.ts";

test("the form changes the picture, the parts and the messages, and outlasts a reload", async ({
  page,
}) => {
  await open(page, "#build");
  const wiring = page.locator(".paper img");
  await expect
    .poll(() => wiring.evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(0);
  await expect.poll(() => colouredPixels(page)).toBeGreaterThan(100);
  const strips = await wiring.getAttribute("src");
  await expect(page.getByLabel("Width")).toHaveCount(0);

  await page.getByRole("radio", { name: "Matrix" }).click();
  await expect(page.getByRole("radiogroup", { name: "Layout" })).toHaveAttribute(
    "aria-invalid",
    "true",
  );
  await expect(page.getByRole("alert")).not.toContainText(/hanoi|max_ma/);
  await page.getByRole("alert").getByRole("button", { name: "Set Max (mA) to" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByLabel("Max (mA)").fill("200");
  await page.getByLabel("Width").fill("32");
  await page.getByLabel("Height").fill("8");
  await expect(page.getByRole("alert")).toContainText("256 LEDs draw 256 mA when dark");
  await expect(page.getByLabel("Max (mA)")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Max (mA)").fill("1,500");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(wiring).not.toHaveAttribute("src", `${strips}`);
  await expect(page.locator(".towers")).toHaveCSS("--aspect", `${33 / 9}`);
  await page.getByRole("radio", { name: "Parts" }).click();
  await expect(page.locator(".paper")).toContainText("Power supply");
  await page.setViewportSize({ width: 1100, height: 500 });
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".form-section").first()).toBeHidden();
  expect(
    await page.locator(".paper").evaluate((paper) => paper.scrollHeight - paper.clientHeight),
  ).toBe(0);
  await page.emulateMedia({ media: "screen" });

  await page.reload();
  await expect(page.getByLabel("Width")).toHaveValue("32");
  const saved = await savedBy(page, "Save TOML");
  expect(saved).toBe('[leds]\nlayout = "matrix"\nmax_ma = 1500\nwidth = 32\nheight = 8\n');
});

test("a file keeps its comments, and broken text can be mended", async ({ page }) => {
  await open(page, "#build");
  await chooseFiles(page, "Open", {
    "mine.toml": "\ufeff# In the hall\r\n[Puzzle]\r\nDisks = 4 # few\r\n",
  });
  await expect(page.getByLabel("Disks", { exact: true })).toHaveValue("4");
  await page.getByLabel("Disks", { exact: true }).fill("6");
  await page.getByRole("radio", { name: "TOML" }).click();
  const text = page.getByLabel("hanoi.toml", { exact: true });
  await expect(text).toHaveValue("# In the hall\n[Puzzle]\nDisks = 6 # few\n");

  await text.fill("[leds\n");
  await expect(page.getByRole("alert")).toContainText("not valid TOML");
  await text.fill('[leds]\nlayout = "<b>ring</b>"\n');
  await expect(page.getByRole("alert")).toContainText("<b>ring</b>");

  await page.getByRole("button", { name: /^Arm .*printed arm/ }).click();
  await expect(page.getByLabel("Stop pin")).toHaveValue("13");
  await button(page, "Bring back").click();
  await expect(text).toHaveValue(/ring/);
});

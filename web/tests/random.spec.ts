/**
 * Seeded clicks, keys, reloads and changes of view. After each, two rules must hold: every number
 * on screen agrees with the moves made, and whatever had been made can be got back.
 * HANOI_SEED and HANOI_STEPS choose another run.
 */

import { expect, type Page } from "@playwright/test";
import { button, chooseFiles, goToView, open, peg, test } from "./fixtures.ts";

type Place = Record<string, string>;
interface Made {
  game: Place;
  show: Place;
  config: string;
  class: { pasted: string; files: { name: string }[] };
}

const STEPS = Number(process.env.HANOI_STEPS ?? 120);
let seed = Number(process.env.HANOI_SEED ?? 1);

function pick<Item>(items: readonly Item[]): Item {
  seed = (seed * 48_271 + 11) % 2_147_483_647;
  return items[(seed >> 4) % items.length] as Item;
}

/** Runs in the page: what is on screen, and what is stored, at one moment. */
function look() {
  const text = (selector: string) => document.querySelector(selector)?.textContent ?? "";
  const values = (area: Storage, noun: string) =>
    Object.keys(area)
      .filter((key) => key.startsWith(`hanoi.work.${noun}.`))
      .map((key) => JSON.parse(area.getItem(key) ?? "").value);
  const nouns = ["game", "show", "config", "class"];
  const position: string[] = [];
  for (const { ariaLabel } of document.querySelectorAll(".pegs.playable button")) {
    for (const disk of ariaLabel?.match(/\d+/g) ?? [])
      position[Number(disk) - 1] = `${ariaLabel?.[4]}`;
  }
  const moveBox = document.querySelector<HTMLInputElement>(".move-box input");
  return {
    made: Object.fromEntries(
      nouns.map((noun) => [noun, values(sessionStorage, noun)[0]]),
    ) as unknown as Made,
    kept: nouns.flatMap((noun) => values(localStorage, noun)).map((value) => JSON.stringify(value)),
    position: position.join(""),
    playing: !moveBox,
    move: (moveBox?.value ?? text(".tally dd")).replaceAll(",", ""),
    count: text(".count").replaceAll(",", ""),
    digits: text(".bits"),
    movedDisk: text(".pictures").match(/disk (\d+) has just moved/)?.[1],
    graph: document.querySelector<HTMLInputElement>(".position-box")?.value,
    toml: document.querySelector<HTMLTextAreaElement>(".documents textarea")?.value,
    names: [...document.querySelectorAll(".verdicts td:first-child button")].map(
      (name) => name.textContent,
    ),
  };
}

const FORBIDDEN: Record<string, string[]> = { cyclic: ["BA", "CB", "AC"], adjacent: ["AC", "CA"] };
const third = (one: string, other: string) => "ABC".replace(one, "").replace(other, "");
const distances = new Map<string, bigint>();

/** Where the disks are after so many moves of the shortest way to a tower, and the moves left over. */
function solved(start: string, target: string, moves: bigint, rules: string): [string, bigint] {
  if (!start || !moves) return [start, moves];
  const known = distances.get(start + target + rules);
  if (known !== undefined && moves >= known) return [target.repeat(start.length), moves - known];
  let [smaller, here, left] = [start.slice(0, -1), start.slice(-1), moves];
  while (here !== target) {
    const there = FORBIDDEN[rules]?.includes(here + target) ? third(here, target) : target;
    [smaller, left] = solved(smaller, third(here, there), left, rules);
    if (!left) return [smaller + here, 0n];
    [here, left] = [there, left - 1n];
  }
  [smaller, left] = solved(smaller, target, left, rules);
  if (left) distances.set(start + target + rules, moves - left);
  return [smaller + here, left];
}

function positionAfter(place: Place, moves: bigint): string {
  const start = place.position ?? `${place.from}`.repeat(Number(place.disks));
  if (place.game === undefined) return solved(start, `${place.to}`, moves, place.rules ?? "")[0];
  const pairs = place.game.slice(0, 2 * Number(moves)).match(/../g) ?? [];
  return pairs.reduce((position, [from = "", to = ""]) => position.replace(from, to), start);
}

function expectTrueNumbers(seen: ReturnType<typeof look>): void {
  if (seen.toml !== undefined) expect(seen.toml).toBe(seen.made.config);
  if (seen.names.length)
    expect(seen.names).toEqual(
      expect.arrayContaining(seen.made.class.files.map(({ name }) => name)),
    );
  if (!seen.position) return;
  const place = seen.playing ? seen.made.game : seen.made.show;
  const move = BigInt(seen.move);
  expect(move).toBe(BigInt(place.move ?? `${place.game}`.length / 2));
  expect(seen.position).toBe(positionAfter(place, move));
  if (!seen.count) return;
  expect([BigInt(seen.count), seen.graph]).toEqual([move, seen.position]);
  if (seen.digits)
    expect(seen.digits.replace(/^0+\B/, "")).toBe(move.toString(place.rules ? 3 : 2));
  if (!seen.movedDisk) return;
  const moved = [...positionAfter(place, move - 1n)].findIndex(
    (on, disk) => on !== seen.position[disk],
  );
  expect(Number(seen.movedDisk)).toBe(moved + 1);
}

/** The work that has gone from the tab, apart from what a move, an undo or a typed value explains. */
function setAside(before: Made, after: Made, typed: boolean): unknown[] {
  const puzzle = ({ disks, from, position, to, goal, rules }: Place) =>
    [disks, from, position, to, goal, rules].join();
  const [was, is] = [before.game.game ?? "", after.game.game ?? ""];
  const playedOn = is.startsWith(was) || is === was.slice(0, -2);
  const jump = Math.abs(Number(before.show.move) - Number(after.show.move));
  const namesAfter = after.class.files.map(({ name }) => name);
  return [
    was && !(puzzle(before.game) === puzzle(after.game) && playedOn) && before.game,
    before.show.state === "paused" &&
      Number(before.show.move) &&
      (puzzle(before.show) !== puzzle(after.show) || jump > 1e4) &&
      before.show,
    before.config && !typed && before.config !== after.config && before.config,
    before.class.files.some(({ name }) => !namesAfter.includes(name)) && before.class,
  ].filter(Boolean);
}

async function clickAny(page: Page, selector: string): Promise<void> {
  const found = await page.locator(selector).all();
  // In a running show, the element may have gone by now.
  if (found.length)
    await pick(found)
      .click({ force: true, timeout: 2000 })
      .catch(() => {});
}

const LINKS = [
  "disks=64&move=2^63",
  "disks=3&to=B&game=AB",
  "position=CCA&goal=AAC&game=",
  "disks=0",
  "disks=4&move=9",
];
const TOWERS = {
  drag: (page: Page) => peg(page, pick([..."ABC"])).dragTo(peg(page, pick([..."ABC"]))),
  tap: (page: Page) => peg(page, pick([..."ABC"])).click(),
  moves: (page: Page) => page.keyboard.type(pick(["abacbc", "acabcb", "cbca", "bcba"])),
  key: (page: Page) =>
    page.keyboard.press(pick([..."pwdhuv[]", "Space", "ArrowLeft", "ArrowRight"])),
  control: (page: Page) =>
    clickAny(page, ".controls :is(.button, .choice input, .scrubber), .stage-bar input"),
  link: (page: Page) =>
    page.evaluate((link) => location.assign(`${location.hash}?${link}`), pick(LINKS)),
};
const ACTIONS: Record<string, Record<string, (page: Page) => Promise<unknown>>> = {
  Play: TOWERS,
  Learn: {
    ...TOWERS,
    picture: (page) => clickAny(page, ".tree .node, .graph .node"),
    lesson: (page) =>
      clickAny(page, ".lesson > header .button, .lesson > .row .button:not(:text('Open'))"),
  },
  Build: {
    type: (page) => page.locator("[id='puzzle.disks']").fill(pick([..."23456"])),
    example: (page) => clickAny(page, ".examples button"),
    text: (page) => page.getByRole("radio", { name: "TOML" }).click(),
  },
  Check: {
    add: (page) =>
      chooseFiles(page, "Add files", {
        [pick(["ada.txt", "moves.txt"])]: pick(["A->C", "A->B\nB->C"]),
      }),
    remove: (page) => clickAny(page, ".verdicts .button, .lists .button:text('Clear')"),
  },
};

test("whatever is clicked, the numbers are true and nothing is lost", async ({ page }) => {
  await open(page, "#learn?disks=3&game=AC");
  let view = "Learn";
  let before = await page.evaluate(look);
  const everSetAside: string[] = [];

  for (let step = 1; step <= STEPS; step++) {
    const own = Object.keys(ACTIONS[view] ?? {});
    const name = step % 50 ? pick([...own, ...own, "view", "view"]) : "reload";
    if (name === "view") view = pick(["Play", "Learn", "Learn", "Build", "Check"]);
    await test.step(`${step}: ${name} in ${view}`, async () => {
      if (name === "reload") await page.reload();
      if (name === "reload" || name === "view") await goToView(page, view);
      else await ACTIONS[view]?.[name]?.(page);
      if (view === "Build") await expect(page.locator(".examples button").first()).toBeVisible();
      await page.waitForTimeout(name === "type" ? 600 : 150);
      await expect(async () => {
        const seen = await page.evaluate(look);
        expectTrueNumbers(seen);
        const gone = setAside(before.made, seen.made, name === "type").map((work) =>
          JSON.stringify(work),
        );
        expect(seen.kept).toEqual(expect.arrayContaining(gone));
        everSetAside.push(...gone);
        before = seen;
      }).toPass({ timeout: 30_000 });
    });
  }

  // Everything that was set aside comes back through the page's own list.
  expect(everSetAside.length).toBeGreaterThan(STEPS / 20);
  const missing = new Set(everSetAside);
  const note = async () => {
    for (const work of Object.values((await page.evaluate(look)).made))
      missing.delete(JSON.stringify(work));
  };
  await note();
  await button(page, "Earlier work").click();
  const lengths = await page
    .locator("dialog section")
    .evaluateAll((all) =>
      all.map((section) => [`${section.ariaLabel}`, section.children.length - 1] as const),
    );
  await page.keyboard.press("Escape");
  for (const [kind, length] of lengths) {
    for (let count = 0; count <= length && missing.size; count++) {
      await button(page, "Earlier work").click();
      await page
        .getByRole("region", { name: kind })
        .locator(".earlier-entry > :first-child")
        .last()
        .click();
      await page.waitForTimeout(300);
      await note();
    }
  }
  expect([...missing]).toEqual([]);
});

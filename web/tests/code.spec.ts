import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, type Page, test as unwatched } from "@playwright/test";
import { bringBack, button, chooseFiles, expectTowers, goToView, open, test } from "./fixtures.ts";
import { Pico } from "./pico.ts";

const GUIDE = readFileSync(new URL("../../docs/own-solver.md", import.meta.url), "utf8");
const RIGHT = GUIDE.match(/```python\n(.*?)```/s)?.[1] as string;
const ILLEGAL = RIGHT.replace("spare, target, source)", "source, target, spare)");
const CRASHING = RIGHT.replace("move(source, target)", "move(source, targte)");
const ENDLESS = "import hanoi\nwhile True:\n    pass\n";
const PRINTING = `def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", b)
        hanoi(n - 1, c, b, a)
hanoi(int(input("How many disks? ")), "left", "right", "middle")
`;

const editor = (page: Page) => page.getByRole("textbox", { name: "Your program" });
const linkTo = (source: string) => `#code?program=${encodeURIComponent(source)}`;

async function openCode(page: Page, source: string): Promise<void> {
  await open(page, linkTo(source));
  for (let press = 0; press < 3; press++) await button(page, "Faster").click();
}

async function run(page: Page, source: string): Promise<void> {
  await page.evaluate((link) => location.assign(link), linkTo(source));
  await expect(editor(page)).toHaveText(source.replaceAll("\n", ""));
  await button(page, "Run").click();
}

test("the guide's solver is stepped through, judged for several sizes, and kept", async ({
  page,
}) => {
  await openCode(page, RIGHT);
  await expect(button(page, "Stop")).toHaveAttribute("aria-disabled", "true"); // a link runs nothing
  await button(page, "Step").click();
  await expect(page.locator(".line-present")).toHaveText("import hanoi");
  for (let press = 0; press < 10; press++) await button(page, "Step").click();
  await expect(page.locator(".call-stack b")).toHaveText("solve(board, 1, 'A', 'C', 'B')");
  await expectTowers(page, "3, 2, 1 |  | ");

  await button(page, "Run").click();
  await expect(page.getByText("Right: 3 disks in 7 moves")).toBeVisible();
  await expect(page.getByText("the shortest solution for 3, 4, 5 and 8 disks")).toBeVisible();
  await expectTowers(page, " |  | 3, 2, 1");
  await expect(page.locator(".tree g")).toHaveCount(16);

  await editor(page).press("Control+End");
  await page.keyboard.type("# mine");
  await expect(page.getByText("Right: 3 disks")).toBeHidden();
  await page.reload();
  await expect(editor(page)).toContainText("# mine");
  await button(page, "Start afresh").click();
  await expect(editor(page)).toContainText("This moves one disk");
  await bringBack(page, "lines, with");
  await expect(editor(page)).toContainText("# mine");
});

test("a wrong, a crashing, an endless and a printing program each get their verdict", async ({
  page,
}) => {
  await openCode(page, "");
  await run(page, ILLEGAL);
  await expect(page.getByText("Wrong at move 3, on line 7")).toBeVisible();
  await expect(page.locator(".line-wrong")).toContainText("board.move(source, target)");
  await run(page, CRASHING);
  await expect(page.getByText("stopped with an error on line 7: NameError")).toBeVisible();
  await run(page, ENDLESS);
  await expect(page.getByText(/does not seem to end. It was stopped on line [23]/)).toBeVisible();
  await run(page, "10 ** 10 ** 10\n");
  await button(page, "Stop").click();
  await run(page, PRINTING);
  await expect(page.getByText("the shortest solution for 3, 4, 5 and 8 disks")).toBeVisible();
  await expectTowers(page, " |  | 3, 2, 1");
  await expect(page.locator(".printed pre")).toContainText("Move disk 3 from left to right");
});

test("Check marks dropped programs, and none can spoil the next", async ({ page }) => {
  await open(page, "#check");
  await chooseFiles(page, "Add files", {
    "a-vandal.py": "import builtins\nbuiltins.print = builtins.compile = None\n",
    "ada.py": RIGHT.replaceAll("\n", "\r\n"),
    "bob.py": ILLEGAL,
    "copied.py": 'print("A->C\\nA->B\\nC->B\\nA->C\\nB->A\\nB->C\\nA->C")',
    "dee.py": PRINTING,
  });
  await button(page, "Accept any puzzle").click();
  await expect(page.getByText("2 right, 2 wrong, 1 with no verdict.")).toBeVisible();
});

test("a program drives a connected board, which then goes home", async ({ page }) => {
  const pico = await Pico.start(page, "--port", "virtual");
  try {
    await open(page, "#board");
    await button(page, "Connect").click();
    await expectTowers(page, /5/);
    await page.evaluate((link) => location.assign(link), linkTo(ILLEGAL));
    await page.getByLabel("Move the connected board too").check();
    await button(page, "Run").click();
    await expect(page.getByText("Wrong at move 3")).toBeVisible();
    await expect.poll(() => pico.received).toContain("setup off");
    expect(pico.received.match(/setup classic \w+ C|move [ABC] [ABC]/g)).toEqual([
      "setup classic AAA C",
      "move A C",
      "move A B",
      "move A B",
    ]);
    await goToView(page, "Board");
    await expectTowers(page, /5/);
  } finally {
    pico.stop();
  }
});

// The browser logs each request that it blocks as an error, which the usual fixture would fail on.
unwatched.describe(() => {
  unwatched.use({ offline: false });
  unwatched(
    "a program reaches no server, storage or port, and cannot flood the page",
    async ({ page }) => {
      let connections = 0;
      const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
      server.on("connection", () => connections++);
      await once(server, "listening");
      const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
      const attempts = [
        `const request = new XMLHttpRequest(); request.open("GET", "http://${address}", false); request.send()`,
        `WorkerGlobalScope.prototype.fetch.call(self, "http://${address}")`,
        `new WebSocket("ws://${address}")`,
        `import("http://${address}/module.js")`,
        `WorkerGlobalScope.prototype.importScripts.call(self, "http://${address}")`,
        `indexedDB.open("hanoi")`,
        `localStorage.length`,
      ];
      try {
        await openCode(page, "");
        await run(
          page,
          `import js, time
for number, code in enumerate(${JSON.stringify(attempts)}):
    try: js.eval(code)
    except Exception: print("blocked", number)
try: block = bytearray(600_000_000)
except MemoryError: print("memory is limited")
end = time.monotonic() + 1
while time.monotonic() < end: pass
`,
        );
        const printed = page.locator(".printed pre");
        await expect(printed).toContainText("memory is limited");
        for (const number of [0, 4, 5, 6]) await expect(printed).toContainText(`blocked ${number}`);

        await run(page, 'import js\njs.eval("for (;;) postMessage(1)")\n');
        await expect(page.getByText("does not seem to end")).toBeVisible();

        await expect.poll(() => page.frames().length).toBe(2);
        const serial =
          "navigator.serial?.getPorts().then(() => 'allowed', () => 'denied') ?? 'denied'";
        expect(await page.evaluate(serial)).toBe("allowed");
        const sandboxed = () => page.workers().findLast((worker) => worker.url().includes("null"));
        const origins = () =>
          Promise.all(page.workers().map((worker) => worker.evaluate("origin")));
        await expect.poll(origins).toContain("null");
        expect(await page.frames()[1]?.evaluate(serial)).toBe("denied");
        expect(await sandboxed()?.evaluate(serial)).toBe("denied");

        expect(connections).toBe(0);
        await page.goto(`http://${address}`); // so the browser could have reached the server
        expect(connections).toBeGreaterThan(0);
      } finally {
        server.close();
        server.closeAllConnections();
      }
    },
  );
});

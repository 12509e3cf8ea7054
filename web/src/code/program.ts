/** The student's program, which is kept like any other work. */

import type { Place } from "../python/api.ts";
import { Work } from "../work/work.ts";

export const RULES = {
  classic: "Classic",
  cyclic: "Cyclic",
  adjacent: "Adjacent",
  "four-pegs": "Four pegs",
};
export const LARGEST_PROGRAM_KB = 100;

export interface Program {
  source: string;
  rules: keyof typeof RULES;
}

export const STARTER = `import hanoi


def solve(board, disks, source, target, spare):
    # This moves one disk. Make it move a tower of any size:
    # first get the smaller disks out of the way.
    board.move(source, target)


with hanoi.connect() as board:
    board.set_up(3)  # three disks on A, which must go to C
    solve(board, 3, "A", "C", "B")
`;

function describe({ source }: Program): string {
  const lines = source.split("\n").filter((line) => line.trim());
  const own = lines.find((line) => !STARTER.includes(line));
  return own ? `${lines.length} lines, with “${own.trim().slice(0, 50)}”` : "";
}

export const work = new Work<Program>({
  noun: "program",
  plural: "programs",
  views: ["code"],
  blank: { source: STARTER, rules: "classic" },
  describe,
});

export function replaceSource(text: string, rules = work.current.value.rules): void {
  work.replace({ source: text.replace(/\r\n?/g, "\n"), rules });
}

export function linkToProgram(): string {
  const { source, rules } = work.current.value;
  return new URL(`#code?rules=${rules}&program=${encodeURIComponent(source)}`, location.href).href;
}

/** Puts a link's program in the editor, without running it. Returns any other link's place. */
export function takeProgram(place: Place | undefined): Place | undefined {
  if (place?.program === undefined) return place;
  const rules = Object.hasOwn(RULES, place.rules ?? "") ? place.rules : "classic";
  replaceSource(place.program, rules as Program["rules"]);
  return undefined;
}

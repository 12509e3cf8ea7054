/** The number of moves made, in binary or in base three, with a digit for each disk. */

import { capitalised, grouped } from "../format.ts";
import type { Explanation } from "../python/api.ts";
import { diskColours } from "../towers/disks.tsx";
import { Card } from "../ui/controls.tsx";

const MOST_LARGE_DIGITS = 12;

function meaning({ offRoute, movedDisk: disk, base }: Explanation): string {
  if (!base) return "The moves of this puzzle do not follow a count in any base.";
  if (offRoute) return `${offRoute}, so the digits do not name the disk that has moved.`;
  const lowest = base === 2 ? "the lowest 1" : "the lowest digit that is not 0";
  if (!disk)
    return `There is a digit for each disk. The place of ${lowest} will name the disk that has just moved.`;
  return `${capitalised(lowest)} is in place ${disk}, so disk ${disk} has just moved.`;
}

export function Count({ explanation }: { explanation: Explanation }) {
  const { digits, move, movedDisk, base } = explanation;
  const inBase = { 2: " in binary", 3: " in base three" }[base] ?? "";
  return (
    <Card title={`The move${inBase}`} actions={<span class="muted count">{grouped(move)}</span>}>
      {digits && (
        <div
          class={digits.length > MOST_LARGE_DIGITS ? "bits many" : "bits"}
          role="img"
          aria-label={`Move ${grouped(move)}${inBase} is ${digits}`}
        >
          {[...digits].map((digit, index) => {
            const disk = digits.length - index;
            return (
              <span
                key={disk}
                class={disk === movedDisk ? "moved" : digit === "0" ? "" : "one"}
                style={{ "--disk": diskColours.value[disk - 1] }}
              >
                {digit}
              </span>
            );
          })}
        </div>
      )}
      <p class="muted small">{meaning(explanation)}</p>
    </Card>
  );
}

import type { Insight } from "../python/api.ts";
import { diskColours } from "../towers/disks.tsx";
import { Card } from "../ui/controls.tsx";
import { grouped } from "../words.ts";

const MOST_LARGE_BITS = 12;

function meaning({ onRoute, stack }: Insight): string {
  const disk = stack.at(-1)?.disks;
  if (!onRoute) return "Off the way from tower to tower, the bits no longer name the disk.";
  if (!disk) return "One bit for each disk. The lowest 1 will name the disk that has just moved.";
  return `The lowest 1 is in place ${disk}, so disk ${disk} has just moved.`;
}

export function Binary({ insight }: { insight: Insight }) {
  const { bits, number, stack } = insight;
  return (
    <Card title="The move in binary" actions={<span class="muted">{grouped(number)}</span>}>
      <div
        class={bits.length > MOST_LARGE_BITS ? "bits many" : "bits"}
        role="img"
        aria-label={`Move ${grouped(number)} in binary is ${bits}`}
      >
        {[...bits].map((bit, index) => {
          const disk = bits.length - index;
          const moved = disk === stack.at(-1)?.disks;
          return (
            <span
              key={disk}
              class={moved ? "moved" : bit === "1" ? "one" : ""}
              style={{ "--disk": diskColours.value[disk - 1] }}
            >
              {bit}
            </span>
          );
        })}
      </div>
      <p class="muted small">{meaning(insight)}</p>
    </Card>
  );
}

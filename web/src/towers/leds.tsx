import { effect, type ReadonlySignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Picture } from "../python/api.ts";
import { useSize } from "../ui/size.ts";
import { drawGlow, drawLit, drawUnlit } from "./lamps.ts";

const MOST_CANVAS_PIXELS = 1600;

/** Redraws itself when the picture changes, without rendering anything else again. */
export function Leds({ picture }: { picture: ReadonlySignal<Picture | undefined> }) {
  const holder = useRef<HTMLDivElement>(null);
  const box = useSize(holder);

  useEffect(() => {
    const [glow, unlit, lit] = holder.current?.querySelectorAll("canvas") ?? [];
    if (!glow || !unlit || !lit) return;
    let drawnShape = "";
    return effect(() => {
      if (!picture.value || !box.value.width || !box.value.height) return;
      const { width, height } = box.value;
      const shape = `${width} ${height} ${picture.value.width} ${picture.value.height}`;
      if (shape !== drawnShape) {
        drawnShape = shape;
        const scale = Math.min(devicePixelRatio, MOST_CANVAS_PIXELS / width);
        unlit.width = lit.width = width * scale;
        unlit.height = lit.height = height * scale;
        drawUnlit(unlit, picture.value);
      }
      drawGlow(glow, picture.value, width / height);
      drawLit(lit, picture.value);
    });
  }, [picture, box]);

  return (
    <div class="leds" ref={holder} aria-hidden="true">
      <canvas class="glow" />
      <canvas />
      <canvas class="lit" />
    </div>
  );
}

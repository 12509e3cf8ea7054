/**
 * Draws a board's pixels as lit LEDs: sharp lamps on one canvas, their glow on a small one behind.
 */

import type { Picture } from "../python/api.ts";

const GLOW_WIDTH = 160;
const GLOW_SCALE = 1.5; // it must equal the glow's scale in towers.css
const STRIPS_WIDTH = 3;
const DARKEST_LIT = 24;

interface Grid {
  left: number;
  bottom: number;
  stepX: number;
  stepY: number;
}

function gridFor({ width, height }: Picture, canvas: { width: number; height: number }): Grid {
  const strips = width === STRIPS_WIDTH;
  const stepY = Math.min(canvas.height / (height + 1), canvas.width / (width + 1));
  const stepX = strips ? canvas.width / 3 : stepY;
  const left = (canvas.width - stepX * (width - 1)) / 2;
  return { left, bottom: (canvas.height + stepY * (height - 1)) / 2, stepX, stepY };
}

/** The shape, as width over height, in which a picture fills its canvas. */
export function aspectOf({ width, height }: Picture): number | undefined {
  return width === STRIPS_WIDTH ? undefined : (width + 1) / (height + 1);
}

function eachLamp(
  picture: Picture,
  grid: Grid,
  draw: (x: number, y: number, rgb: number[]) => void,
): void {
  const bytes = atob(picture.pixels);
  for (let index = 0; index < picture.width * picture.height; index++) {
    const rgb = [0, 1, 2].map((channel) => bytes.charCodeAt(3 * index + channel));
    const row = Math.floor(index / picture.width);
    draw(grid.left + (index % picture.width) * grid.stepX, grid.bottom - row * grid.stepY, rgb);
  }
}

function disc(pen: CanvasRenderingContext2D, x: number, y: number, radius: number, fill: string) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** Draws what shows with the power off: each LED's square case, and the tape of a strip. */
export function drawUnlit(canvas: HTMLCanvasElement, picture: Picture): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const grid = gridFor(picture, canvas);
  const size = grid.stepY;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  eachLamp(picture, grid, (x, y) => {
    if (picture.width === STRIPS_WIDTH) {
      pen.fillStyle = "#ffffff0c";
      const [top, bottom] = [Math.round(y - size / 2), Math.round(y + size / 2)];
      pen.fillRect(x - size * 0.75, top, size * 1.5, bottom - top);
    }
    pen.fillStyle = "#ffffff09";
    pen.beginPath();
    pen.roundRect(x - size * 0.43, y - size * 0.43, size * 0.86, size * 0.86, size * 0.16);
    pen.fill();
    disc(pen, x, y, size * 0.3, "#00000059");
  });
}

export function drawLit(canvas: HTMLCanvasElement, picture: Picture): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const grid = gridFor(picture, canvas);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  eachLamp(picture, grid, (x, y, rgb) => {
    const level = Math.max(...rgb) / 255;
    if (level * 255 < DARKEST_LIT) return;
    const pure = rgb.map((channel) => channel / level);
    disc(pen, x, y, grid.stepY * 0.36, `rgb(${pure.map((c) => 30 + c * 0.88)},${level ** 1.3})`);
    // A bright LED's middle looks nearly white, to an eye or a camera.
    if (level > 0.5) disc(pen, x, y, grid.stepY * 0.19, `rgb(255,255,255,${level ** 3 * 0.62})`);
  });
}

const unblurred = document.createElement("canvas");

export function drawGlow(canvas: HTMLCanvasElement, picture: Picture, aspect: number): void {
  const inner = { width: GLOW_WIDTH, height: 2 * Math.round(GLOW_WIDTH / aspect / 2) };
  for (const each of [canvas, unblurred]) {
    each.width = inner.width * GLOW_SCALE;
    each.height = inner.height * GLOW_SCALE;
  }
  const [pen, spots] = [canvas.getContext("2d"), unblurred.getContext("2d")];
  if (!pen || !spots) return;
  spots.translate((canvas.width - inner.width) / 2, (canvas.height - inner.height) / 2);
  const grid = gridFor(picture, inner);
  const height = grid.stepY;
  const width = picture.width === STRIPS_WIDTH ? height * 2.4 : height;
  eachLamp(picture, grid, (x, y, rgb) => {
    const level = Math.max(...rgb) / 255;
    if (level < 0.3) return;
    spots.fillStyle = `rgb(${rgb},${level})`;
    spots.fillRect(x - width / 2, y - height / 2, width, height);
  });
  pen.globalCompositeOperation = "lighter";
  for (const [radius, strength] of [
    [width * 1.5, 0.5],
    [width * 0.35, 0.42],
  ] as const) {
    pen.filter = `blur(${radius}px)`;
    pen.globalAlpha = strength;
    pen.drawImage(unblurred, 0, 0);
  }
}

// Runs a Pico 2 for support/pico2.py: a line of JSON in, a line of JSON out.
// usage: node serve.js FLASH_FILE SHORTS_AS_JSON LED_PIN...

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Pico2 } from "./pico2.js";

const [flashFile, shorts, ...ledPins] = process.argv.slice(2);
const SLICE_NS = 1e6;
let earlierNs = 0;
let frames = [];
let pico = switchOn(readFileSync(flashFile));

function switchOn(flash) {
  const board = new Pico2(flash, JSON.parse(shorts));
  for (const pin of ledPins.map(Number)) {
    board.watchLeds(pin, (bytes, widthsNs) => {
      frames.push({ pin, bytes: bytes.toString("hex"), widths_ns: [...new Set(widthsNs)] });
    });
  }
  return board;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { power_cycle, levels, send, wait_ns } = JSON.parse(line);
  if (power_cycle) {
    earlierNs += pico.chip.clock.nanos;
    pico = switchOn(pico.chip.flash);
  }
  for (const [pin, high] of Object.entries(levels)) pico.chip.gpio[pin].setInputValue(high);
  pico.toChip.push(...Buffer.from(send, "hex"));
  for (let ran = 0; ran < wait_ns && !pico.fromChip.length; ran += SLICE_NS) pico.runFor(SLICE_NS);
  const received = Buffer.from(pico.fromChip.splice(0)).toString("hex");
  console.log(JSON.stringify({ now_ns: earlierNs + pico.chip.clock.nanos, received, frames }));
  frames = [];
}

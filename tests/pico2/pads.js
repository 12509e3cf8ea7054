// The level on each pin, as the chip's own inputs read it. A real chip reads back what it drives,
// which is how `hanoi verify` watches the outputs. rp2350js leaves that out.

import { GPIOPinState } from "rp2350js";

const { High, Low } = GPIOPinState;

/** Each short is two pins, or a pin and "ground". Where two outputs disagree, the low one wins. */
export function readPinsBack(chip, shorts) {
  chip.gpio.forEach((pin, number) => {
    const joined = shorts.find((ends) => ends.includes(number)) ?? [number];
    pin.addListener(() => {
      const states = joined.map((end) => (end === "ground" ? Low : chip.gpio[end].value));
      if (!states.includes(Low) && !states.includes(High)) return;
      for (const end of joined) chip.gpio[end]?.setInputValue(!states.includes(Low));
    });
  });
}

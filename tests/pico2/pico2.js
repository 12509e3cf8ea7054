// A Pico 2 on rp2350js: its ARM core, through the real boot ROM, with probes on its pins.

import { ConsoleLogger, GPIOPinState, RP2350, USBCDC } from "rp2350js";
import { readPinsBack } from "./pads.js";

const CLOCK_HZ = 150e6;
const CYCLE_NS = 1e9 / CLOCK_HZ;
const ERRORS_ONLY = 3;
const LATCH_NS = 10_000; // far less than real LEDs need, so that a torn frame shows as a short one
const LONGEST_ZERO_NS = 500;

export class Pico2 {
  fromChip = [];
  toChip = [];

  constructor(flash, shorts) {
    this.chip = new RP2350({ coreArch: "arm" });
    this.chip.logger = new ConsoleLogger(ERRORS_ONLY, false);
    this.chip.clkSys = CLOCK_HZ;
    // rp2350js has already made its pulse generators, with the clock of an RP2040.
    for (const { timer } of this.chip.pwm.channels) timer.frequency = CLOCK_HZ;
    this.chip.flash.set(flash);
    this.serial = new USBCDC(this.chip.usbCtrl);
    this.serial.onSerialData = (data) => this.fromChip.push(...data);
    this.end = this.chip.clock.createAlarm(() => {}); // so that there is always a next alarm
    standInForFlashWrites(this.chip);
    readPinsBack(this.chip, shorts);
  }

  /** The second core is never started, and time leaps ahead when there is nothing to do. */
  runFor(durationNs) {
    const { chip, serial } = this;
    const { clock, armCore0: core } = chip;
    const [pio] = chip.pio;
    while (this.toChip.length && !serial.txFIFO.full) serial.sendSerialByte(this.toChip.shift());
    const endNs = clock.nanos + durationNs;
    this.end.schedule(durationNs);
    while (clock.nanos < endNs) {
      const shifting = pio.machines.some(isShifting);
      if (core.waiting && !shifting) {
        clock.tick(clock.nanosToNextAlarm);
        continue;
      }
      for (let turn = 0; turn < 200; turn++) {
        const cycles = execute(core);
        for (let cycle = 0; shifting && cycle < cycles; cycle++) {
          pio.step();
          clock.tick(CYCLE_NS);
        }
        if (!shifting) clock.tick(cycles * CYCLE_NS);
      }
    }
  }

  /** Calls `onFrame` with the bytes of each frame, and the width of each high pulse in it. */
  watchLeds(pin, onFrame) {
    const { clock } = this.chip;
    let roseNs = null;
    let widthsNs = [];
    const latch = clock.createAlarm(() => {
      const bytes = Buffer.alloc(Math.ceil(widthsNs.length / 8));
      widthsNs.forEach((width, bit) => {
        bytes[bit >> 3] |= (width > LONGEST_ZERO_NS) << (7 - (bit & 7));
      });
      onFrame(bytes, widthsNs);
      widthsNs = [];
    });
    this.chip.gpio[pin].addListener((level) => {
      if (level === GPIOPinState.High) {
        roseNs = clock.nanos;
      } else if (roseNs !== null) {
        widthsNs.push(Math.round(clock.nanos - roseNs));
        roseNs = null;
        latch.schedule(LATCH_NS);
      }
    });
  }
}

function isShifting(machine) {
  return machine.enabled && !(machine.waiting && machine.txFIFO.empty && !machine.remainingDelay);
}

/** rp2350js does not round the program counter down to a word for ADR.W. */
function execute(core) {
  const { regs, chip } = core;
  const at = regs.pc;
  const isAdr = at & 2 && [0xf20f, 0xf2af].includes(chip.readUint16(at) & 0xfbff);
  const cycles = core.executeInstruction();
  const second = isAdr && regs.pc === at + 4 ? chip.readUint16(at + 2) : 0x8000;
  if (second < 0x8000) regs.r[(second >> 8) & 15] -= 2;
  return cycles;
}

/** rp2350js drops writes to flash, so calls to the ROM's two functions are answered here. */
function standInForFlashWrites(chip) {
  const { flash } = chip;
  const calls = new Map();
  calls.set(romFunction(chip, "RE"), ([offset, count]) => flash.fill(0xff, offset, offset + count));
  calls.set(romFunction(chip, "RP"), ([offset, source, count]) => {
    for (let at = 0; at < count; at++) flash[offset + at] &= chip.readUint8(source + at);
  });
  chip.armCore0.blTaken = ({ regs }) => {
    if (!calls.has(regs.pc)) return;
    calls.get(regs.pc)(regs.r);
    regs.pc = regs.lr & ~1;
  };
}

/** An entry of the ROM's table is two letters, flags, and an address for each flag that is set. */
function romFunction(chip, letters) {
  const secureArm = 4;
  const countBits = (flags) => flags.toString(2).replaceAll("0", "").length;
  for (let entry = chip.readUint16(0x14); chip.readUint16(entry); ) {
    const flags = chip.readUint16(entry + 2);
    if (chip.readUint16(entry) === Buffer.from(letters).readUint16LE()) {
      return chip.readUint16(entry + 4 + 2 * countBits(flags & (secureArm - 1))) & ~1;
    }
    entry += 4 + 2 * countBits(flags);
  }
  throw new Error(`The boot ROM has no function ${letters}`);
}

"""Runs the chip: its processor, its clock and the PIO block that sends the LEDs' bits."""

import math
from functools import partial
from typing import Any

import numpy
from rp2040py.peripherals._pio import NEVER_DUE

from hanoi.simulators.rp2040 import thumb
from hanoi.simulators.rp2040.bus import CACHE_WORDS, SIO_WORDS

_CYCLE_NS = 8
# PIO and DMA catch up after the processor has run, so they can be this far behind it.
_LONGEST_LEAD_NS = 20_000


class Runner:
    def __init__(self, chip: Any) -> None:
        self._core, self._clock, self._pio = chip.core, chip.clock, chip.pio[0]
        self._end = chip.clock.create_alarm(lambda: None)
        self._run_compiled = partial(
            thumb.run,
            numpy.asarray(chip.core.registers),
            numpy.zeros(thumb.FLAG_COUNT, numpy.int64),
            numpy.frombuffer(chip.bootrom, numpy.uint8),
            numpy.frombuffer(chip.flash, numpy.uint8),
            numpy.frombuffer(chip.sram, numpy.uint8),
            numpy.zeros(SIO_WORDS, numpy.int64),
            numpy.zeros(CACHE_WORDS, numpy.int64),
        )

    def run_for(self, duration_ns: float) -> None:
        core, clock, pio = self._core, self._clock, self._pio
        end_ns = clock.nanos + duration_ns
        self._end.schedule(duration_ns)  # so that there is always a next alarm
        while clock.nanos < end_ns:
            lead_ns = clock.nanos_to_next_alarm
            if pio.next_due_fp != NEVER_DUE:
                lead_ns = min(lead_ns, _LONGEST_LEAD_NS)
            budget = math.ceil(lead_ns / _CYCLE_NS)
            if core.waiting:
                self._let_pass(budget)
                continue
            cycles = self.run_compiled_instructions(budget)
            self._let_pass(cycles)
            if cycles < budget:
                self._let_pass(core.execute_instruction())

    def run_compiled_instructions(self, budget: int) -> int:
        """Run the instructions that thumb.py implements, for up to about `budget` cycles. Returns
        the cycles that they took, but does not advance the clock.
        """
        core = self._core
        if core.interrupts_updated:
            core.check_for_interrupts()
        waits = core.pending_interrupts & core.enabled_interrupts != 0
        waits = waits or core.pending_pend_sv or core.pending_systick
        cycles, core.apsr, core.pm = self._run_compiled(core.apsr, core.pm, waits, budget)
        return cycles

    def _let_pass(self, cycles: int) -> None:
        """Advance the clock and PIO by this many cycles. As on a real chip, PIO keeps running while
        the processor sleeps. In rp2040py's own loop it does not.
        """
        tick, pio = self._clock.tick, self._pio
        # The times that end in _fp count 256ths of a cycle.
        while (step := pio.next_due_fp - pio.cycle_fp + 255 >> 8) < cycles:
            step = max(step, 1)
            tick(step * _CYCLE_NS)
            pio.advance(step)
            cycles -= step
        tick(cycles * _CYCLE_NS)
        pio.advance(cycles)

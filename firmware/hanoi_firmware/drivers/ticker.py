"""The frame clock. Between frames the processor sleeps until an interrupt."""

import machine
import micropython


@micropython.asm_thumb
def wait_for_interrupt():  # noqa: ANN201 (the assembler takes no annotation here)
    wfi()  # noqa: F821  # pyright: ignore[reportUndefinedVariable]


class Ticker:
    def __init__(self, ticks_per_s: int) -> None:
        self.due = False
        # `freq` would go through floating point, which rp2350js gets wrong.
        self._timer = machine.Timer(-1, period=1, tick_hz=ticks_per_s, callback=self._tick)  # pyright: ignore[reportCallIssue]

    def close(self) -> None:
        self._timer.deinit()

    def _tick(self, _timer: machine.Timer) -> None:
        # No branches here: Ctrl-C is raised at branches, and a callback would swallow it.
        self.due = True

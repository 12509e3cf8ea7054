"""The frame clock. Between frames the processor sleeps until an interrupt."""

import machine
import micropython


@micropython.asm_thumb
def wait_for_interrupt():  # noqa: ANN201 (the assembler takes no annotation here)
    wfi()  # noqa: F821  # pyright: ignore[reportUndefinedVariable]


class Ticker:
    def __init__(self, ticks_per_s: int) -> None:
        self.due = False
        # Timer's `freq` argument uses floating point, which the Pico 2's emulator gets wrong.
        self._timer = machine.Timer(-1, period=1, tick_hz=ticks_per_s, callback=self._tick)  # pyright: ignore[reportCallIssue]

    def close(self) -> None:
        self._timer.deinit()

    def _tick(self, _timer: machine.Timer) -> None:
        # Keep this free of `if` and loops. MicroPython raises KeyboardInterrupt only at such jumps,
        # and one that is raised inside a timer's callback is lost, so Ctrl-C would not work.
        self.due = True

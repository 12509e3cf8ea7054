"""A logic analyser inside the chip, made of the fourth PIO state machine and a DMA channel.

PIO reads the real level on a pin, whichever part of the chip drives it. The analyser only reads:
it changes no pin's direction, function or level. It is loaded only while a host checks the pins.
"""
# The assembler supplies the names of its instructions.
# ruff: noqa: F821
# pyright: reportUndefinedVariable=false

import rp2
from machine import Pin
from micropython import const

_STATE_MACHINE = const(3)  # 0 to 2 send the LEDs' bits
_RECEIVE_REQUEST = const(7)  # the DMA request of that state machine's receive queue, on both chips
_DECODER_HZ = const(25_000_000)
# This many loops take 10 µs. Some LEDs treat a pause not much longer than that as the end of a
# frame.
_LATCH_LOOPS = const(125)


@rp2.asm_pio(in_shiftdir=rp2.PIO.SHIFT_RIGHT, autopush=True, push_thresh=32)
def _sampler() -> None:
    pull()
    mov(y, osr)
    label("count_edges")
    jmp(not_y, "sample")
    wait(0, pin, 0)
    wait(1, pin, 0)
    jmp(y_dec, "count_edges")
    wrap_target()
    label("sample")
    in_(pins, 1)


# Like an LED, this PIO program reads each bit about 500 ns after the rising edge, and stops at a
# long pause.
@rp2.asm_pio(in_shiftdir=rp2.PIO.SHIFT_LEFT, autopush=True, push_thresh=8)
def _decoder() -> None:
    pull()
    wait(1, pin, 0)
    label("bit")
    mov(x, osr).delay(9)
    in_(pins, 1)
    wait(0, pin, 0)
    label("low")
    jmp(pin, "bit")
    jmp(x_dec, "low")


class Analyser:
    def __init__(self) -> None:
        self._machine = rp2.StateMachine(_STATE_MACHINE)
        self._channel = rp2.DMA()
        self._program = None
        self._length = 0
        self._size_code = 0

    def sample(self, number: int, rate_hz: int, edges_first: int, into: memoryview) -> None:
        self._start(_sampler, number, rate_hz, edges_first, into, 2)

    def decode(self, number: int, into: memoryview) -> None:
        self._start(_decoder, number, _DECODER_HZ, _LATCH_LOOPS, into, 0)

    def bytes_captured(self) -> int:
        return self._length - (self._channel.count << self._size_code)  # pyright: ignore[reportAttributeAccessIssue]

    def close(self) -> None:
        """Release the state machine and the DMA channel. If Ctrl-C interrupts this, call it
        again."""
        if self._program:
            self.stop()
        self._channel.close()

    def _start(
        self,
        program: object,
        number: int,
        rate_hz: int,
        argument: int,
        into: memoryview,
        size_code: int,
    ) -> None:
        """Start a PIO program that reads pin `number`, and have DMA copy its results to `into`,
        2**size_code bytes at a time. `argument` is the first word that the program pulls."""
        if self._program:
            self.stop()
        machine, watched = self._machine, Pin(number)
        machine.init(program, freq=rate_hz, in_base=watched, jmp_pin=watched)  # pyright: ignore[reportArgumentType]
        self._program, self._length, self._size_code = program, len(into), size_code
        machine.put(argument)
        count = len(into) >> size_code
        self._channel.config(
            read=machine, write=into, count=count, ctrl=self._control(True), trigger=True
        )
        machine.active(1)

    def stop(self) -> None:
        """Stop the capture. The DMA channel is stopped explicitly, because before MicroPython 1.27
        closing it does not do so. An RP2350 needs it to be disabled before it is aborted (erratum
        E5)."""
        machine = self._machine
        machine.active(0)
        self._channel.config(ctrl=self._control(False))
        self._channel.active(0)
        while machine.rx_fifo():
            machine.get()
        program, self._program = self._program, None
        if program:
            rp2.PIO(0).remove_program(program)  # pyright: ignore[reportArgumentType]

    def _control(self, enable: bool) -> int:
        channel = self._channel
        # Before MicroPython 1.26, an RP2350 has wrong defaults for `chain_to`, `ring_size` and
        # `ring_sel`.
        return channel.pack_ctrl(
            enable=enable,
            size=self._size_code,
            inc_read=False,
            treq_sel=_RECEIVE_REQUEST,
            chain_to=channel.channel,  # pyright: ignore[reportAttributeAccessIssue]
            ring_size=0,
            ring_sel=False,
        )

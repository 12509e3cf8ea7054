"""The PIO program for one LED bit. Its timing fits WS2812B, WS2812B-V5 and SK6812.

One PIO cycle is 84 ns. A 0 is high for 4 cycles and low for 11; a 1 is high for 8 and low for 7.
"""
# The assembler supplies the names of its instructions.
# ruff: noqa: F821
# pyright: reportUndefinedVariable=false

import rp2

PIO_HZ = 11_900_000
BIT_CYCLES = 15


@rp2.asm_pio(
    sideset_init=rp2.PIO.OUT_LOW,
    out_shiftdir=rp2.PIO.SHIFT_LEFT,
    autopull=True,
    pull_thresh=8,
    fifo_join=rp2.PIO.JOIN_TX,
)
def waveform() -> None:
    label("bit")
    out(x, 1).side(0).delay(6)
    jmp(not_x, "zero").side(1).delay(3)
    jmp("bit").side(1).delay(3)
    label("zero")
    nop().side(0).delay(3)

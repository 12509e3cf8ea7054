"""CRC-32 in assembler, which is four times as fast as viper. At that speed the CRC of one USB
packet can be worked out while the previous packet is being sent."""
# The assembler supplies the names of its instructions and registers, and takes no annotations.
# ruff: noqa: F821, ANN001, ANN201
# pyright: reportUndefinedVariable=false

import micropython


@micropython.asm_thumb
def add_to_crc(r0, r1, r2, r3):
    # r0 is the address of the data, and r1 its length, which must be at least 1. r2 is the address
    # of the lookup table. r3 is the address of the CRC so far, which is updated in place: four
    # bytes, which start as zeros and need not be aligned.
    mov(r5, 4)
    label(LOAD)
    sub(r5, 1)
    add(r6, r3, r5)
    ldrb(r6, [r6, 0])
    lsl(r4, r4, 8)
    orr(r4, r6)
    cmp(r5, 0)
    bne(LOAD)
    mvn(r4, r4)

    add(r1, r0, r1)
    label(BYTE)
    ldrb(r5, [r0, 0])
    eor(r5, r4)
    lsl(r5, r5, 24)
    lsr(r5, r5, 22)
    add(r5, r5, r2)
    ldr(r5, [r5, 0])
    lsr(r4, r4, 8)
    eor(r4, r5)
    add(r0, 1)
    cmp(r0, r1)
    bne(BYTE)

    mvn(r4, r4)
    add(r1, r3, 4)
    label(STORE)
    strb(r4, [r3, 0])
    lsr(r4, r4, 8)
    add(r3, 1)
    cmp(r3, r1)
    bne(STORE)

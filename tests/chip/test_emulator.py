"""The compiled instructions against rp2040py's own, which are the reference."""

import random

from rp2040py.rp2040 import RP2040

from hanoi.simulators.rp2040.bus import FLASH_START, MISS_CYCLES
from hanoi.simulators.rp2040.runner import Runner

CODE, DATA, SIO = 0x20000000, 0x20001000, 0xD0000000
EDGES = [0, 1, 2, 4, 31, 32, 33, 255, 2**31 - 1, 2**31, 2**32 - 1]
SECOND_HALVES = [0x8010, 0x8310, 0x8810, 0x8F5F, 0xF800, 0xFFFF, 0xFABC]


def state(chip):
    core = chip.core
    return list(core.registers), core.apsr, core.pm, bytes(chip.sram[0xF00:0x1600])


def test_every_opcode_does_what_rp2040py_does_or_nothing():
    chance, ours, reference = random.Random(1), RP2040(), RP2040()
    runner, ran = Runner(ours), 0
    ours.sram[:0x2000] = reference.sram[:0x2000] = chance.randbytes(0x2000)
    for opcode in range(0x10000):
        numbers = [chance.choice(EDGES), chance.getrandbits(32), DATA + 4 * chance.getrandbits(6)]
        registers = [*chance.choices(numbers, k=13), DATA, numbers[1], CODE + opcode % 2 * 2]
        apsr, masked = chance.getrandbits(4) << 28, chance.random() < 0.5
        second_half = chance.choice(SECOND_HALVES)
        for chip in ours, reference:
            chip.write_uint16(registers[15], opcode)
            chip.write_uint16(registers[15] + 2, second_half)
            for number, value in enumerate(registers):
                chip.core.registers[number] = value
            chip.core.apsr, chip.core.pm = apsr, masked
        if cycles := runner.run_compiled_instructions(1):
            ran += 1
            # rp2040py has no flash cache, so the cycles lost to misses are left out.
            assert cycles % MISS_CYCLES == reference.core.execute_instruction(), f"{opcode:04x}"
        assert state(ours) == state(reference), f"{opcode:04x} {registers}"
    assert ran > 35_000


def test_the_divider_and_the_locks():
    chip = RP2040()
    runner = Runner(chip)

    def access(opcode, offset, value=0):
        chip.write_uint16(CODE, opcode)
        chip.core.pc, chip.core.registers[0], chip.core.registers[1] = CODE, value, SIO + offset
        assert runner.run_compiled_instructions(1) == 1
        return chip.core.registers[0]

    store, load = 0x6008, 0x6808  # str and ldr r0, [r1]
    for first, dividend, divisor, results in [
        (0x60, 2**32 - 1, 10, [429496729, 5]),
        (0x68, -7, 2, [-3, -1]),
        (0x68, 7, -2, [-3, 1]),
        (0x60, 5, 0, [-1, 5]),
    ]:
        access(store, first, dividend % 2**32)
        access(store, first + 4, divisor % 2**32)
        assert [access(load, 0x70), access(load, 0x74)] == [value % 2**32 for value in results]
    assert [access(load, 0x10C), access(load, 0x10C)] == [8, 0]
    access(store, 0x10C)
    assert access(load, 0x10C) == 8


def test_the_flash_cache_keeps_the_last_two_lines_of_each_set():
    chip = RP2040()
    runner = Runner(chip)

    def misses(offset):
        chip.write_uint16(CODE, 0x6808)  # ldr r0, [r1]
        chip.core.pc, chip.core.registers[1] = CODE, FLASH_START + offset
        return {2: False, 2 + MISS_CYCLES: True}[runner.run_compiled_instructions(1)]

    assert [misses(offset) for offset in (0, 4, 8)] == [True, False, True]
    same_set = [8192, 0, 16384, 0, 8192]
    assert [misses(offset) for offset in same_set] == [True, False, True, False, True]

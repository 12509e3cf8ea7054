"""The processor's everyday instructions, compiled by Numba to run many times faster than rp2040py.

`run` works on rp2040py's own registers and memory, and counts the same cycles, plus those lost to
misses of the flash cache. It stops before anything that it does not know, such as a rare instruction
or a peripheral's address, and leaves that one instruction to rp2040py. The encodings are those of
the ARMv6-M reference manual.

Each instruction's function returns the cycles that it took, or DECLINED with nothing changed.
"""

from typing import Any, NamedTuple

from numba import njit

from hanoi.simulators.rp2040.bus import (
    STALLED,
    UNMAPPED,
    WORD,
    Memory,
    access_cycles,
    in_code,
    in_ram,
    inlined,
    load,
    signed,
    store,
)

DECLINED = 0
_SP, _LR, _PC = 13, 14, 15
FLAG_COUNT = 6
_NEGATIVE, _ZERO, _CARRY, _OVERFLOW, _MASKED, _INTERRUPT_WAITS = range(FLAG_COUNT)
_EXCEPTION_RETURN = 0xF0000000  # a jump to this address or above ends an interrupt handler
_LEFT, _RIGHT, _RIGHT_SIGNED = range(3)


class Core(NamedTuple):
    """While an instruction runs, the program counter holds its address plus 2."""

    registers: Any
    flags: Any
    memory: Memory


@njit(_nrt=False, cache=True)  # pyright: ignore[reportCallIssue]
def run(
    registers: Any,
    flags: Any,
    rom: Any,
    flash: Any,
    ram: Any,
    sio: Any,
    cache: Any,
    apsr: int,
    masked: bool,
    interrupt_waits: bool,
    budget: int,
) -> tuple[int, int, bool]:
    """Run until `budget` cycles have passed, or an instruction is declined.

    Returns the cycles, the APSR register with its four flags, and whether interrupts are masked.
    """
    core = Core(registers, flags, Memory(rom, flash, ram, sio, cache))
    for flag in range(4):
        flags[flag] = apsr >> 31 - flag & 1
    flags[_MASKED], flags[_INTERRUPT_WAITS] = masked, interrupt_waits
    cycles = 0
    while cycles < budget:
        address = _get(core, _PC) & ~1
        opcode = load(core.memory, address, 2)
        registers[_PC] = address + 2
        taken = DECLINED if opcode == UNMAPPED else _execute(core, opcode)
        cycles += taken + cache[STALLED]
        cache[STALLED] = 0
        if taken == DECLINED:
            registers[_PC] = address
            break
    apsr = 0
    for flag in range(4):
        apsr |= flags[flag] << 31 - flag
    return cycles, apsr, flags[_MASKED] == 1


@inlined
def _execute(core: Core, opcode: int) -> int:
    if opcode < 0x4000:
        return _arithmetic(core, opcode)
    if opcode < 0x4400:
        return _two_registers(core, opcode >> 6 & 15, opcode & 7, _get(core, opcode >> 3 & 7))
    if opcode < 0x4800:
        return _high_registers(core, opcode)
    if opcode < 0xA000:
        return _load_or_store(core, opcode)
    if opcode < 0xB000:  # ADR, and ADD from SP
        base = _get(core, _SP) if opcode & 0x800 else _get(core, _PC) + 2 & ~3
        core.registers[opcode >> 8 & 7] = base + 4 * (opcode & 255)
        return 1
    if opcode < 0xB100:  # ADD and SUB to SP
        core.registers[_SP] = _get(core, _SP) + (-4 if opcode & 128 else 4) * (opcode & 127)
        return 1
    if opcode >> 8 == 0xB2:  # SXTH, SXTB, UXTH, UXTB
        bits = 8 if opcode & 64 else 16
        value = _get(core, opcode >> 3 & 7) & (1 << bits) - 1
        core.registers[opcode & 7] = value if opcode & 128 else signed(value, bits)
        return 1
    if opcode >> 6 == 0xBA00 >> 6:  # REV
        value, reverse = _get(core, opcode >> 3 & 7), 0
        for byte in range(4):
            reverse = reverse << 8 | value >> 8 * byte & 255
        core.registers[opcode & 7] = reverse
        return 1
    if opcode & 0xF600 == 0xB400 or opcode >> 12 == 0xC:
        return _load_or_store_many(core, opcode)
    return _branch(core, opcode) or _critical_section(core, opcode)


@inlined
def _arithmetic(core: Core, opcode: int) -> int:
    kind = opcode >> 11
    if kind < 3:  # LSL, LSR and ASR by a constant
        count = opcode >> 6 & 31
        value = _get(core, opcode >> 3 & 7)
        core.registers[opcode & 7] = _shift(core, kind, value, count or 32 * (kind != _LEFT))
    elif kind == 3:  # ADD and SUB of a register or three bits
        left, field = _get(core, opcode >> 3 & 7), opcode >> 6 & 7
        right = field if opcode & 0x400 else _get(core, field)
        subtracts = opcode >> 9 & 1
        core.registers[opcode & 7] = _add(core, left, ~right if subtracts else right, subtracts)
    else:
        number, byte = opcode >> 8 & 7, opcode & 255
        if kind == 4:  # MOV
            core.registers[number] = _note_result(core, byte)
        elif kind == 5:  # CMP
            _add(core, _get(core, number), ~byte, 1)
        elif kind == 6:  # ADD
            core.registers[number] = _add(core, _get(core, number), byte, 0)
        else:  # SUB
            core.registers[number] = _add(core, _get(core, number), ~byte, 1)
    return 1


@inlined
def _two_registers(core: Core, operation: int, number: int, right: int) -> int:
    left = result = _get(core, number)
    if operation == 0:  # AND
        result = _note_result(core, left & right)
    elif operation == 1:  # EOR
        result = _note_result(core, left ^ right)
    elif operation <= 4 and 0 < right < 32:  # LSL, LSR, ASR
        result = _shift(core, operation - 2, left, right)
    elif operation == 8:  # TST
        _note_result(core, left & right)
    elif operation == 9:  # NEG
        result = _add(core, 0, ~right, 1)
    elif operation == 10:  # CMP
        _add(core, left, ~right, 1)
    elif operation == 11:  # CMN
        _add(core, left, right, 0)
    elif operation == 12:  # ORR
        result = _note_result(core, left | right)
    elif operation == 13:  # MUL
        result = _note_result(core, left * right)
    elif operation == 14:  # BIC
        result = _note_result(core, left & ~right)
    elif operation == 15:  # MVN
        result = _note_result(core, ~right)
    else:
        return DECLINED
    core.registers[number] = result
    return 1


@inlined
def _high_registers(core: Core, opcode: int) -> int:
    operation, source, number = opcode >> 8 & 3, opcode >> 3 & 15, opcode >> 4 & 8 | opcode & 7
    value = _get(core, source)
    if source == _PC:
        return DECLINED
    if operation == 3:  # BX and BLX
        if value >= _EXCEPTION_RETURN or opcode & 7 or (opcode & 128 and source == _LR):
            return DECLINED
        if opcode & 128:
            core.registers[_LR] = _get(core, _PC) | 1
        core.registers[_PC] = value & ~1
        return 2
    if operation == 2 and number == _PC:  # MOV as a jump
        core.registers[_PC] = value & ~1
        return 2
    if number in (_SP, _PC):
        return DECLINED
    if operation == 1:  # CMP
        _add(core, _get(core, number), ~value, 1)
    else:  # MOV and ADD
        core.registers[number] = value if operation else value + _get(core, number)
    return 1


@inlined
def _load_or_store(core: Core, opcode: int) -> int:
    number, base = opcode & 7, _get(core, opcode >> 3 & 7)
    loads, extends_sign, size = opcode & 0x800 != 0, False, 4
    if opcode < 0x5000 or opcode >= 0x9000:  # from PC or SP
        number = opcode >> 8 & 7
        base = _get(core, _PC) + 2 & ~3 if opcode < 0x5000 else _get(core, _SP)
        offset = 4 * (opcode & 255)
    elif opcode < 0x6000:  # STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH from two registers
        kind = opcode >> 9 & 7
        loads, extends_sign, size = kind >= 3, kind & 3 == 3, (4, 2, 1, 1, 4, 2, 1, 2)[kind]
        offset = _get(core, opcode >> 6 & 7)
    else:
        size = (4, 1, 2)[(opcode >> 12) - 6]
        offset = size * (opcode >> 6 & 31)
    address = base + offset & WORD
    if loads:
        value = load(core.memory, address, size)
        if value == UNMAPPED:
            return DECLINED
        core.registers[number] = signed(value, 8 * size) if extends_sign else value
    elif not store(core.memory, address, size, _get(core, number)):
        return DECLINED
    return access_cycles(address)


@inlined
def _load_or_store_many(core: Core, opcode: int) -> int:
    """PUSH, POP, STM and LDM."""
    loads, on_stack = opcode & 0x800 != 0, opcode < 0xC000
    base = _SP if on_stack else opcode >> 8 & 7
    with_link = on_stack and opcode & 256 != 0  # LR is pushed, or PC popped
    count = 0
    for number in range(8):
        count += opcode >> number & 1
    size = 4 * (count + with_link)
    pushes = on_stack and not loads
    first = _get(core, base) - size * pushes
    last = first + size - 4
    holds = in_ram(first) and in_ram(last) or loads and in_code(first) and in_code(last)
    if not (size and first & 3 == 0 and holds):
        return DECLINED
    if with_link and loads:
        target = load(core.memory, last, 4)
        if target >= _EXCEPTION_RETURN:
            return DECLINED
        core.registers[_PC] = target & ~1
    elif with_link:
        store(core.memory, last, 4, _get(core, _LR))
    address = first
    for number in range(8):
        if opcode >> number & 1:
            if loads:
                core.registers[number] = load(core.memory, address, 4)
            else:
                store(core.memory, address, 4, _get(core, number))
            address += 4
    if on_stack or not opcode >> base & 1:
        core.registers[base] = first if pushes else first + size
    return 1 + count + 2 * (with_link and loads)


@inlined
def _branch(core: Core, opcode: int) -> int:
    here = _get(core, _PC) + 2
    if 0xD000 <= opcode < 0xDE00:
        if not _holds(core, opcode >> 8 & 15):
            return 1
        core.registers[_PC] = here + 2 * signed(opcode & 255, 8)
        return 2
    if opcode >> 11 == 0b11100:
        core.registers[_PC] = here + 2 * signed(opcode & 0x7FF, 11)
        return 2
    second = load(core.memory, here - 2, 2)
    if opcode >> 11 == 0b11110 and second >> 11 == 0b11111:  # BL, within 4 MB
        core.registers[_LR] = here | 1
        core.registers[_PC] = here + 2 * signed((opcode & 0x7FF) << 11 | second & 0x7FF, 22)
        return 3
    return DECLINED


@inlined
def _critical_section(core: Core, opcode: int) -> int:
    """Run a memory barrier, or an instruction that masks or unmasks interrupts. If an interrupt is
    pending, the instruction is left to rp2040py, which can deliver the interrupt.
    """
    if core.flags[_INTERRUPT_WAITS]:
        return DECLINED
    if opcode in (0xB662, 0xB672):  # CPSIE and CPSID
        core.flags[_MASKED] = opcode >> 4 & 1
        return 1
    second = load(core.memory, _get(core, _PC), 2)
    if opcode == 0xF3EF and second & 0xF8FF == 0x8010:  # MRS from PRIMASK
        core.registers[second >> 8 & 7] = core.flags[_MASKED]
    elif opcode >> 3 == 0xF380 >> 3 and second == 0x8810:  # MSR to PRIMASK
        core.flags[_MASKED] = _get(core, opcode & 7) & 1
    elif opcode != 0xF3BF or second != 0x8F5F:  # DMB, the memory barrier, needs no action here.
        return DECLINED
    core.registers[_PC] = _get(core, _PC) + 2
    return 3


@inlined
def _holds(core: Core, condition: int) -> bool:
    flags = core.flags
    at_least = flags[_NEGATIVE] == flags[_OVERFLOW]
    results = (
        flags[_ZERO] == 1,
        flags[_CARRY] == 1,
        flags[_NEGATIVE] == 1,
        flags[_OVERFLOW] == 1,
        flags[_CARRY] > flags[_ZERO],
        at_least,
        at_least and not flags[_ZERO],
    )
    return results[condition >> 1] != (condition & 1)


@inlined
def _add(core: Core, left: int, right: int, carry: int) -> int:
    """Subtraction adds the complement and a carry."""
    total = left + (right & WORD) + carry
    core.flags[_CARRY] = total >> 32
    core.flags[_OVERFLOW] = ((left ^ total) & (right ^ total)) >> 31 & 1
    return _note_result(core, total)


@inlined
def _shift(core: Core, kind: int, value: int, count: int) -> int:
    if kind == _RIGHT_SIGNED:
        value = signed(value, 32)
    if count:
        core.flags[_CARRY] = value >> (32 - count if kind == _LEFT else count - 1) & 1
    return _note_result(core, value << count if kind == _LEFT else value >> count)


@inlined
def _note_result(core: Core, result: int) -> int:
    core.flags[_NEGATIVE] = result >> 31 & 1
    core.flags[_ZERO] = result & WORD == 0
    return result & WORD


@inlined
def _get(core: Core, number: int) -> int:
    # The mask makes Numba treat the value as a signed 64-bit integer.
    return core.registers[number] & WORD

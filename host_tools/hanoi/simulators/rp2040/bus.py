"""The parts of the chip that thumb.py reads and writes directly, without going through rp2040py:
ROM, flash, RAM, the hardware divider and the spin locks.

The divider and the locks belong to the chip's SIO peripheral. MicroPython uses the divider for
every name lookup and a lock for every allocation, so they must be fast. Their state is kept only
here, and rp2040py's own model of them is never used.

Reads from flash go through a model of the chip's flash cache. MicroPython runs from flash, so the
cache's misses decide much of its speed.

Numba recompiles only when thumb.py changes. So after editing this file, touch thumb.py.
"""

from typing import Any, NamedTuple

from numba import njit

# `_nrt=False` turns off Numba's reference counting, which would take longer than the emulation.
inlined: Any = njit(_nrt=False, forceinline=True)  # pyright: ignore[reportCallIssue]

UNMAPPED = -1
WORD = 0xFFFFFFFF
FLASH_START = 0x10000000
SIO_WORDS = 96

# The flash cache holds 16 kB in lines of 8 bytes. It is two-way set associative: a line's address
# selects one set, and each set holds two lines.
_LINE_BITS = 3
_CACHE_SETS = 1024
MISS_CYCLES = 50
# The index of the entry in `Memory.cache` that adds up the cycles lost to cache misses.
STALLED = 2 * _CACHE_SETS
CACHE_WORDS = STALLED + 1

_ROM_END, _FLASH_END = 0x4000, 0x11000000
_RAM_START, _RAM_END = 0x20000000, 0x20042000
_SIO_START = 0xD0000000
# SIO's registers, by word
_CORE_NUMBER = 0
_DIVIDEND, _DIVISOR, _SIGNED_DIVIDEND, _SIGNED_DIVISOR = range(24, 28)
_QUOTIENT, _REMAINDER, _STATUS = range(28, 31)
_FIRST_LOCK = 64
_READY, _DIRTY = 1, 2


class Memory(NamedTuple):
    rom: Any
    flash: Any
    ram: Any
    sio: Any
    cache: Any  # for each set, the lines that it holds, the more recently used one first


@inlined
def load(memory: Memory, address: int, size: int) -> int:
    """The unsigned value of `size` bytes, or UNMAPPED."""
    if address & size - 1:
        return UNMAPPED
    if FLASH_START <= address < _FLASH_END:
        _use_cache_line(memory.cache, address >> _LINE_BITS)
        return _little_endian(memory.flash, address - FLASH_START, size)
    if in_ram(address):
        return _little_endian(memory.ram, address - _RAM_START, size)
    if address < _ROM_END:
        return _little_endian(memory.rom, address, size)
    if _in_sio(address) and size == 4:
        return _read_sio(memory.sio, address - _SIO_START >> 2)
    return UNMAPPED


@inlined
def store(memory: Memory, address: int, size: int, value: int) -> bool:
    """Write `size` bytes. Returns False, and writes nothing, if rp2040py must handle the
    address.
    """
    if address & size - 1:
        return False
    if in_ram(address):
        for index in range(size):
            memory.ram[address - _RAM_START + index] = value >> 8 * index
        return True
    if _in_sio(address) and size == 4:
        _write_sio(memory.sio, address - _SIO_START >> 2, value)
        return True
    return False


@inlined
def in_ram(address: int) -> bool:
    return _RAM_START <= address < _RAM_END


@inlined
def in_code(address: int) -> bool:
    return 0 <= address < _ROM_END or FLASH_START <= address < _FLASH_END


@inlined
def access_cycles(address: int) -> int:
    return 1 if _in_sio(address) else 2


@inlined
def signed(value: int, bits: int) -> int:
    return value - (value >> bits - 1 << bits)


@inlined
def _use_cache_line(cache: Any, line: int) -> None:
    first = 2 * (line & _CACHE_SETS - 1)
    if cache[first] != line:
        if cache[first + 1] != line:
            cache[STALLED] += MISS_CYCLES
        cache[first + 1] = cache[first]
        cache[first] = line


@inlined
def _in_sio(address: int) -> bool:
    word = address - _SIO_START >> 2
    return word == _CORE_NUMBER or _DIVIDEND <= word <= _STATUS or _FIRST_LOCK <= word < SIO_WORDS


@inlined
def _little_endian(data: Any, offset: int, size: int) -> int:
    value = 0
    for index in range(size):
        value |= data[offset + index] << 8 * index
    return value


@inlined
def _read_sio(sio: Any, word: int) -> int:
    if word >= _FIRST_LOCK:  # reading a free lock takes it
        was_free, sio[word] = sio[word] == 0, 1
        return was_free << word - _FIRST_LOCK
    if word == _QUOTIENT:
        sio[_STATUS] = _READY
    return sio[word - 2 if word in (_SIGNED_DIVIDEND, _SIGNED_DIVISOR) else word] & WORD


@inlined
def _write_sio(sio: Any, word: int, value: int) -> None:
    if word >= _FIRST_LOCK:
        sio[word] = 0
    elif _DIVIDEND <= word <= _REMAINDER:
        is_signed = word in (_SIGNED_DIVIDEND, _SIGNED_DIVISOR)
        sio[word - 2 if is_signed else word] = value
        sio[_STATUS] = _READY | _DIRTY
        # A write to a result register starts no division. Interrupt handlers use such writes to
        # restore the divider's state.
        if word < _QUOTIENT:
            _divide(sio, is_signed)


@inlined
def _divide(sio: Any, is_signed: bool) -> None:
    dividend, divisor = sio[_DIVIDEND], sio[_DIVISOR]
    if is_signed:
        dividend, divisor = signed(dividend, 32), signed(divisor, 32)
    quotient = abs(dividend) // abs(divisor) if divisor else WORD
    if (dividend < 0) != (divisor < 0):
        quotient = -quotient
    sio[_QUOTIENT] = quotient
    sio[_REMAINDER] = dividend - quotient * divisor

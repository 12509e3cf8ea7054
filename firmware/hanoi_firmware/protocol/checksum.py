"""CRC-32, as zlib computes it. `binascii.crc32` allocates its result, so the loop cannot use it."""

import micropython

TABLE = bytearray(4 * 256)


@micropython.viper
def _build_table() -> object:
    table = ptr32(TABLE)
    polynomial = uint(0xEDB88320)
    for byte in range(256):
        crc = uint(byte)
        for _ in range(8):
            crc = crc >> 1 ^ polynomial if int(crc) & 1 else crc >> 1
        table[byte] = crc


_build_table()
del _build_table  # to free its code


@micropython.viper
def append_crc(data: ptr8, start: int, end: int) -> object:
    """Write the CRC of data[start:end] after it, least significant byte first."""
    table = ptr32(TABLE)
    ones = uint(0xFFFFFFFF)
    crc = ones
    while start < end:
        crc = uint(table[(int(crc) ^ data[start]) & 255]) ^ crc >> 8
        start += 1
    crc ^= ones
    for index in range(4):
        data[end + index] = int(crc) & 255
        crc >>= 8

"""Tower of Hanoi firmware for the Raspberry Pi Pico. docs/design.md has the map."""

VERSION = "0.3.0"
BUILD = "source"  # compiling puts a checksum of all the source here
PROTOCOL = 1
OLDEST_MICROPYTHON = (1, 23)
LONGEST_STREAM_MOVES = 1_000_000_000  # in one request, so that the count is a small integer
TICKS_MASK = 0x3FFFFFFF  # the board's counters of time wrap at 2**30

CONFIG_FILE = "hanoi.json"
STATE_FOLDER = "hanoi_state"
FAULT_FILE = "faults.txt"

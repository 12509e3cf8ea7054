"""Tower of Hanoi firmware for the Raspberry Pi Pico. docs/design.md has the map."""

VERSION = "0.1.0"
PROTOCOL = 1

CONFIG_FILE = "hanoi.json"
STATE_FOLDER = "hanoi_state"
FAULT_FILE = "faults.txt"

"""Tower of Hanoi firmware, installed by the hanoi tool."""

import sys

import hanoi_firmware  # noqa: F401

# Each import of a built-in module would first search the flash for a file of that name.
search_path = sys.path[:]
sys.path[:] = [".frozen"]
try:
    from hanoi_firmware import runtime

    runtime.run()
finally:
    sys.path[:] = search_path

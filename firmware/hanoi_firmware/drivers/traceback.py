"""Puts a crash into words for the list of faults. It is loaded only after a crash."""

import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# On the board most functions have short names. The linker replaces this by a tuple of strings,
# each of which holds words such as " device.ab=_draw ".
_FUNCTION_NAMES = "the linker puts the functions' names here"


def describe(error: Exception) -> str:
    trace: Any = io.StringIO()
    sys.print_exception(error, trace)
    return "\n".join([_with_full_name(line) for line in trace.getvalue().split("\n")])


def _with_full_name(line: str) -> str:
    """Line numbers are not kept, so MicroPython always says line 1. That is left out."""
    start, is_a_call, function = line.partition('.py", line 1, in ')
    if not is_a_call:
        return line
    key = " " + start.split('"')[1] + "." + function + "="
    for names in _FUNCTION_NAMES:
        if key in names:
            function = names.partition(key)[2].partition(" ")[0]
    return start + '.py", in ' + function

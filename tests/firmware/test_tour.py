"""On the chip, the tour proves that the loop allocates nothing, but only in the code that it runs.
This test runs the tour under CPython, and lists the code of the loop that it has missed.

A function belongs to the loop if the tour entered it with the heap locked. So does a function that
the same call could have reached instead: see `stand_ins`. Every statement of such a function must
be run. To mend a failure, add presses or commands to support/tour.py until the statement runs. If
the loop can never get there, end its line, or its function's first line, with EXEMPT.
"""

import ast
import importlib
import inspect
import sys
from itertools import permutations
from pathlib import Path

import micropython

from hanoi.image import firmware
from support import tour
from support.arm import calibration
from support.boards import virtual

EXEMPT = "# never in the loop"


def test_the_tour_covers_the_loop(monkeypatch):
    missed = missed_by(monkeypatch, tour.LEGS)
    assert not missed, "\n".join(missed)


def test_code_that_a_shorter_tour_never_enters_is_noticed(monkeypatch):
    missed = {line.partition(",")[0] for line in missed_by(monkeypatch, [tour.cues])}
    assert {"Arm.sense", "Sound.on_event"} <= missed  # an override, and a listener
    assert "perfect_win" in missed  # an effect, which is called through a table


def missed_by(monkeypatch, legs):
    in_loop, entered, lines_run = trace(monkeypatch, legs)
    in_loop |= {other for one, other in stand_ins(entered) if one in in_loop}
    return sorted(
        f"{code.co_qualname}, {Path(code.co_filename).name}:{number}: {text}"
        for code in in_loop
        for number, text in statements(code)
        if (code, number) not in lines_run
    )


def trace(monkeypatch, legs):
    """The functions entered with the heap locked, all those entered, and the lines of the first."""
    boards = [virtual().link for _ in legs]
    old_trace, locked = sys.gettrace(), [False]
    in_loop, entered, lines_run = set(), set(), set()
    monkeypatch.setattr(micropython, "heap_lock", lambda: locked.append(True))
    monkeypatch.setattr(micropython, "heap_unlock", lambda: locked.append(False))

    def on_line(frame, event, _):
        lines_run.add((frame.f_code, frame.f_lineno))
        return on_line

    def on_call(frame, event, _):
        entered.add(frame.f_code)
        if locked[-1] and frame.f_code.co_filename.startswith(str(firmware.SOURCE)):
            in_loop.add(frame.f_code)
            return on_line
        return None

    sys.settrace(on_call)
    try:
        for leg, hardware in zip(legs, boards, strict=True):
            leg(hardware, calibration())
    finally:
        sys.settrace(old_trace)
    return in_loop, entered, lines_run


def stand_ins(entered):
    """Pairs of functions that one call could reach: two in one table, two that override the same
    method, or a method and an untried one with the same signature, such as a listener's."""
    methods = {}
    for value in firmware_globals():
        if isinstance(value, dict | tuple | list):
            entries = value.values() if isinstance(value, dict) else value
            yield from permutations([f.__code__ for f in entries if inspect.isfunction(f)], 2)
        elif inspect.isclass(value) and value.__module__.startswith("hanoi_firmware"):
            for name, method in vars(value).items():
                if inspect.isfunction(method) and not name.startswith("__"):
                    first_owner = [kind for kind in value.__mro__ if name in vars(kind)][-1]
                    methods.setdefault(name, set()).add((method, first_owner))
    for name, namesakes in methods.items():
        for (one, owner), (other, other_owner) in permutations(namesakes, 2):
            alike = inspect.signature(one) == inspect.signature(other) and name[0] != "_"
            is_untried = alike and one.__code__.co_argcount > 1 and other.__code__ not in entered
            if owner is other_owner or is_untried:
                yield one.__code__, other.__code__


def firmware_globals():
    """CPython cannot run the drivers or the runtime. The other chip tests run them, heap locked."""
    for path in firmware.sources():
        if not path.startswith(("drivers/", "runtime", "embedded", "library")):
            name = f"hanoi_firmware/{path}".removesuffix("/__init__").replace("/", ".")
            yield from list(vars(importlib.import_module(name)).values())


def statements(code):
    """The line number and text of each statement of a function that could allocate."""
    lines, first = inspect.getsourcelines(code)
    if lines[0].rstrip().endswith(EXEMPT):
        return
    indent = "if True:\n" if lines[0].startswith(" ") else "\n"
    for node in ast.walk(ast.parse(indent + "".join(lines))):
        if isinstance(node, ast.stmt) and node.lineno > 1 and can_allocate(node):
            text = lines[node.lineno - 2].strip()
            if not text.endswith(EXEMPT):
                yield first + node.lineno - 2, text


def can_allocate(statement):
    """A docstring, a jump, or returning a plain name or constant cannot. Nor does an abstract
    method's `raise` ever run."""
    if isinstance(statement, ast.Return | ast.Expr):
        return not isinstance(statement.value, ast.Name | ast.Constant | None)
    harmless = ast.FunctionDef | ast.Pass | ast.Break | ast.Continue | ast.Global
    abstract = ast.unparse(statement) == "raise NotImplementedError"
    return not (abstract or isinstance(statement, harmless))

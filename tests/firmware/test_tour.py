"""The tour proves on the chip that the loop allocates nothing, but only where it goes. This finds
what it has missed: every statement of every function that the loop can reach."""

import ast
import sys
from collections import defaultdict

import micropython

from hanoi.image import firmware
from support import tour
from support.arm import calibration
from support.boards import virtual

ROOTS = ["Device.frame", "Device.serve"]
# These run between the unlocking of the heap and its locking, or before the loop starts.
UNLOCKED_CALLS = (
    "self._lock_heap()",
    "self._half_updated = ",
    "self._session.handle(",
    "self.saver.save()",
    "parts.timekeeper.place_clock()",
    "self.parts.rehearsal.take_turn()",
    "self._modes[name] = self._make_mode(",
)
# A call is taken to reach every method of its name. These only share a name with one that the loop
# calls, and are called by commands alone.
NAMESAKES = {
    "Arm.release",
    "Clock.on_made_home",
    "Faults.clear",
    "Mode.begin",
    "Mover.release",
    "Pointer.resume",
    "Rehearsal.on_event",
    "Rehearsal.send",
    "Servos.release",
    "Stream.start",
    "Table.made",
    "_SparePort.put_event",
    "_SparePort.write",
} | {f"{owner}.{name}" for owner in ("Mode", "Show", "Game") for name in ("step", "back", "seek")}


def test_the_tour_covers_the_loop(monkeypatch):
    missed = missed_by(monkeypatch, tour.LEGS)
    assert not missed, "\n".join(missed)


def test_a_function_that_the_tour_never_enters_is_noticed(monkeypatch):
    missed = missed_by(monkeypatch, [tour.lights_and_play])
    assert any(line.startswith("Arm._steer") for line in missed)
    assert any(line.startswith("Attention.gesture") for line in missed)


def missed_by(monkeypatch, legs):
    seen = lines_run_with_the_heap_locked(monkeypatch, legs)
    missed = []
    for name, path, function in reachable_functions():
        for statement in list(ast.walk(function))[1:]:
            if not isinstance(statement, ast.stmt) or (str(path), statement.lineno) in seen:
                continue
            text = ast.unparse(statement).splitlines()[0]
            if can_allocate(statement) and not text.startswith(UNLOCKED_CALLS):
                missed.append(f"{name}, {path.name}:{statement.lineno}: {text}")
    return sorted(missed)


def lines_run_with_the_heap_locked(monkeypatch, legs):
    boards = [virtual().link for _ in legs]
    old_trace, locked, seen = sys.gettrace(), [False], set()
    monkeypatch.setattr(micropython, "heap_lock", lambda: locked.append(True))
    monkeypatch.setattr(micropython, "heap_unlock", lambda: locked.append(False))

    def trace(frame, event, _):
        if locked[-1]:
            seen.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    sys.settrace(trace)
    try:
        for leg, hardware in zip(legs, boards, strict=True):
            leg(hardware, calibration())
    finally:
        sys.settrace(old_trace)
    return seen


def reachable_functions():
    """Follows calls by name, and the functions that a table such as EFFECTS holds."""
    functions, tables = defaultdict(list), defaultdict(set)
    for path in firmware.SOURCE.rglob("*.py"):
        if path.parent.name == "drivers" or path.name in ("runtime.py", "hardware.py"):
            continue  # CPython cannot run these; the other chip tests do, with the heap locked
        if path.parent.name == "commands" or path.name in ("session.py", "arguments.py"):
            continue  # all of these are behind Session.handle
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.Assign):
                tables[ast.unparse(node.targets[0])] |= names_in(node.value)
            owner = f"{node.name}." if isinstance(node, ast.ClassDef) else ""
            for function in node.body if owner else [node]:
                if isinstance(function, ast.FunctionDef):
                    key = f".{function.name}" if owner else function.name
                    functions[key].append((owner + function.name, path, function))
    found = [entry for entries in functions.values() for entry in entries if entry[0] in ROOTS]
    for _, _, function in found:
        names = names_in(function)
        for name in names.union(*(tables[name] for name in names)):
            found += [e for e in functions[name] if e not in found and e[0] not in NAMESAKES]
    return found


def names_in(node):
    """The functions and tables that are named, and after a dot the methods that are called."""
    if isinstance(node, ast.stmt) and ast.unparse(node).startswith(UNLOCKED_CALLS):
        return set()
    names = set().union(*map(names_in, ast.iter_child_nodes(node)))
    if isinstance(node, ast.Name):
        names.add(node.id)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        names.add(f".{node.func.attr}")
    if isinstance(node, ast.FunctionDef):
        names -= {n.arg for n in ast.walk(node) if isinstance(n, ast.arg)}
        names -= {
            n.id
            for n in ast.walk(node)
            if isinstance(getattr(n, "ctx", 0), ast.Store) and isinstance(n, ast.Name)
        }
    return names


def can_allocate(statement):
    """A docstring, a jump, or returning a plain name or constant cannot. Nor does an abstract
    method's `raise` ever run."""
    if isinstance(statement, ast.Return | ast.Expr):
        return not isinstance(statement.value, ast.Name | ast.Constant | None)
    abstract = ast.unparse(statement) == "raise NotImplementedError"
    return not (abstract or isinstance(statement, ast.Pass | ast.Break | ast.Continue))

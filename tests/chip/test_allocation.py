import ast
import sys
from pathlib import Path

import micropython

from hanoi.board.framing import seal
from hanoi.board.repl import Repl
from hanoi.image import firmware
from hanoi.operations.connect import emulate
from support import tour
from support.arm import calibration
from support.boards import virtual

STREAM = seal("@1 stream 9223372036854775000 1001 64").strip()


def test_no_branch_of_the_loop_allocates_on_the_chip():
    repl = Repl(emulate(firmware.compiled(), real_time=False))
    repl.run(Path(tour.__file__).read_text())
    repl.run(
        "from hanoi_firmware.drivers.pico import Pico\n"
        "board = Pico()\n"
        "board.open(with_defaults({'servos': {'kind': 'arm'}}))"
    )
    repl.run(f"lights_and_play(board, {STREAM!r})")
    repl.run("pictures(board)")
    assert repl.run(f"arm(board, {calibration()!r})\nprint('done')").strip() == "done"


def test_the_tour_covers_the_loop(monkeypatch):
    locked, seen = [False], set()
    monkeypatch.setattr(micropython, "heap_lock", lambda: locked.append(True))
    monkeypatch.setattr(micropython, "heap_unlock", lambda: locked.append(False))

    def trace(frame, event, _):
        if locked[-1]:
            seen.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    hardware, old_trace = virtual().link, sys.gettrace()
    locked.append(False)
    sys.settrace(trace)
    try:
        tour.lights_and_play(hardware, STREAM)
        tour.pictures(hardware)
        tour.arm(hardware, calibration())
    finally:
        sys.settrace(old_trace)
    missed = []
    for path in firmware.SOURCE.rglob("*.py"):
        for function in ast.walk(ast.parse(path.read_text())):
            if isinstance(function, ast.FunctionDef):
                statements = [n for n in ast.walk(function) if isinstance(n, ast.stmt)][1:]
                statements = statements[ast.get_docstring(function) is not None :]
                unseen = [n for n in statements if (str(path), n.lineno) not in seen]
                if len(unseen) < len(statements):
                    missed += [f"{path.name}: {ast.unparse(n)}" for n in unseen if _can_allocate(n)]
    assert sorted(missed) == [  # all of these run with the heap unlocked
        "device.py: micropython.heap_lock()",
        "device.py: self._lock_heap()",
        "device.py: self._session.handle(self._inbox.take_line())",
        "device.py: self.keeper.save()",
    ], "\n".join(missed)


def _can_allocate(statement):
    """Returning or assigning a plain name or constant cannot."""
    plain = (ast.Name, ast.Constant, ast.UnaryOp, type(None))
    return not isinstance(getattr(statement, "value", None), plain) or isinstance(statement, ast.If)

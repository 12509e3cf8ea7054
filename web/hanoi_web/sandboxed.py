"""Runs a student's program. The page calls this only in a sandbox; see web/src/code/sandbox.ts.

The program could change anything here, so each result is plain text, which is judged elsewhere.
"""

import json

from hanoi.programs.recorder import Job, record


def ready() -> str:
    """Calling this imports the recorder, so that the first run does not have to."""
    return ""


def recording(source: str, disks: int, rules: str, limit_s: float) -> str:
    return json.dumps(vars(record(Job(source, "solver.py", disks, rules or None, limit_s))))


def output(source: str, disks: int, rules: str, limit_s: float) -> str:
    """The first line says how the program failed, and is empty if it did not. Its moves follow."""
    made = record(Job(source, "solver.py", disks, rules or None, limit_s, for_marking=True))
    return f"{' '.join(made.failure().split())}\n{made.move_list()}"

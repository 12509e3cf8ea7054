"""Runs a program under this Python with no board, and records what it does, line by line.

While the program runs, `hanoi.connect()` gives a `RecordingBoard`, which checks each move against the
rules and records it. This is no sandbox: the caller decides which process or worker the program
runs in.
"""

import inspect
import io
import linecache
import reprlib
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NamedTuple, Self

import hanoi
from hanoi.errors import InputError, RefusedError
from hanoi.programs.recording import Action, Call, Recording, Step
from hanoi.programs.referee import Ending
from hanoi.puzzle.moves import CLASSIC, PEGS, Task, third_peg
from hanoi.puzzle.rules import RULES, IllegalMoveError, Towers
from hanoi.puzzle.tasks import pegs_of_move, task_of

MOST_STEPS = 50_000  # the program runs on after these, but its lines are no longer recorded
_MOST_ACTIONS = 200_000
_MOST_PRINTED = 4_000_000
_DEEPEST_CALL = 200
_SOLVE_PARAMETERS = ["board", "disks", "source", "target", "spare"]


class Job(NamedTuple):
    source: str
    name: str  # of the file, for tracebacks
    disks: int  # what `input()` gives, and `sys.argv[1]`
    rules: str | None = None  # if given, these override any rules that the program names
    limit_s: float = 5
    # If true, lines are not recorded, and a program with a fixed size is made to solve `disks`.
    for_marking: bool = False


def record(job: Job) -> Recording:
    return _Run(job).record()


class _LimitError(BaseException):
    """Not an Exception, so that the program's own `except Exception` does not catch it."""


class _ResizeError(BaseException):
    """Ends the program's main part, so that its `solve` can be called for another size."""


class RecordingBoard:
    """The part of `hanoi.Board` that a solver needs. docs/own-solver.md lists it."""

    def __init__(self, run: "_Run") -> None:
        self._run = run
        self._towers: Towers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __repr__(self) -> str:
        return "board"

    def set_up(
        self,
        disks: int | None = None,
        source: str = "A",
        target: str | None = None,
        *,
        position: str | None = None,
        rules: str | None = None,
    ) -> None:
        task = task_of(disks, source, target, position, self._run.job.rules or rules or CLASSIC)
        self._run.resize_if_needed(task)
        self._towers = Towers(task.position, task.rules)
        self._run.act("setup", *task)

    def move(self, source: str, target: str) -> None:
        if not self._towers:
            raise RefusedError("no tower is set up for a script; call set_up first")
        source, target = pegs_of_move(source, target, self._towers.rules.name)
        try:
            self._towers.move(source, target)
        except IllegalMoveError as illegal:
            self._run.act("refused", source, target)
            raise RefusedError(f"{source} to {target} is illegal, as {illegal}") from None
        self._run.act("move", source, target)

    def pace(self, move_ms: int) -> None:
        """Does nothing, because whoever replays a recording chooses its pace."""

    def wait(self, seconds: float) -> None:
        pass

    def close(self) -> None:
        pass


class _Console(io.TextIOBase):
    """The program's standard input and output."""

    def __init__(self, run: "_Run") -> None:
        self.text = io.StringIO()
        self.was_read = False
        self._run = run
        self._shows_prompt = False

    def write(self, text: str) -> int:
        self.text.write(text)
        self._shows_prompt = not text.endswith("\n") if text else self._shows_prompt
        if self.text.tell() > _MOST_PRINTED:
            raise _LimitError(f"printing {_MOST_PRINTED:,} characters")
        if "\n" in text:
            self._run.add_step()
        return len(text)

    def readline(self, size: int = -1) -> str:  # pyright: ignore[reportIncompatibleMethodOverride]
        line = "" if self.was_read else f"{self._run.job.disks}\n"
        self.was_read = True
        if self._shows_prompt:
            self.write(line)  # as a terminal would show what was typed
        return line

    def read(self, size: int | None = -1) -> str:
        return self.readline()


class _Run:
    def __init__(self, job: Job) -> None:
        self.job = job
        self._recording = Recording(calls=[Call(-1, job.name, None)])
        self._console = _Console(self)
        self._globals: dict[str, Any] = {"__name__": "__main__", "__file__": job.name}
        self._deadline_s = time.monotonic() + job.limit_s
        self._line = 1
        self._stack = [0]  # the indexes of the calls under way
        # The index in `calls` of each generator, so that resuming it is not recorded as a new call.
        self._generators: dict[FrameType, int] = {}

    def record(self) -> Recording:
        job = self.job
        linecache.cache[job.name] = (0, None, job.source.splitlines(keepends=True), job.name)
        try:
            code = compile(job.source, job.name, "exec", dont_inherit=True)
            with self._surroundings():
                try:
                    exec(code, self._globals)
                except _ResizeError as resize:
                    self._solve_for_size(*resize.args)
                else:
                    self._solve_if_nothing_was_done()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._recording.ending = self._ending_of(error)
        self._recording.printed = self._console.text.getvalue()
        return self._recording

    def act(self, kind: str, *words: str) -> None:
        actions = self._recording.actions
        if len(actions) == _MOST_ACTIONS:
            raise _LimitError(f"{_MOST_ACTIONS:,} moves")
        self.add_step()
        actions.append(Action(len(self._recording.steps) - 1, self._line, kind, list(words)))

    def add_step(self) -> None:
        if self._is_recording_lines():
            step = Step(self._line, self._stack[-1], self._console.text.tell())
            self._recording.steps.append(step)

    def resize_if_needed(self, task: Task) -> None:
        """When marking, stop a program that sets up the wrong number of disks, so that its `solve`
        can be called with the right number. `solve` must be as in docs/own-solver.md.
        """
        if len(task.position) != self.job.disks and self._can_call_solve(task):
            raise _ResizeError(task)

    def _solve_if_nothing_was_done(self) -> None:
        """Call the program's `solve` if the program did nothing. A student may hand in only that
        function, as docs/own-solver.md defines it, with nothing that calls it.
        """
        task = Task("A" * self.job.disks, "C", self.job.rules or CLASSIC)
        has_acted = self._recording.actions or self._console.text.tell()
        if not has_acted and self._can_call_solve(task):
            self._solve_for_size(task)

    def _can_call_solve(self, task: Task) -> bool:
        solve = self._globals.get("solve")
        return (
            self.job.for_marking
            and not self._console.was_read
            and inspect.isfunction(solve)
            and list(inspect.signature(solve).parameters) == _SOLVE_PARAMETERS
            and len(set(task.position)) == 1
            and RULES[task.rules].pegs == PEGS
        )

    def _solve_for_size(self, task: Task) -> None:
        board, disks, source = RecordingBoard(self), self.job.disks, task.position[0]
        board.set_up(disks, source, task.target, rules=task.rules)
        self._globals["solve"](board, disks, source, task.target, third_peg(source, task.target))

    def _is_recording_lines(self) -> bool:
        return not self.job.for_marking and len(self._recording.steps) < MOST_STEPS

    @contextmanager
    def _surroundings(self) -> Iterator[None]:
        """While the program runs, trace it, and replace `hanoi.connect`, `time.sleep`, its
        arguments and its standard streams.
        """
        console = self._console
        stand_ins = [
            (hanoi, "connect", lambda *_, **__: RecordingBoard(self)),
            (hanoi, "solve", _no_answers if self.job.for_marking else hanoi.solve),
            (time, "sleep", lambda _: None),
            (sys, "argv", [self.job.name, str(self.job.disks)]),
            *((sys, stream, console) for stream in ("stdin", "stdout", "stderr")),
        ]
        # `getattr` is avoided here. For hanoi.connect it would import pyserial, which the web
        # page's sandbox lacks.
        originals = [(owner, name, vars(owner).get(name)) for owner, name, _ in stand_ins]
        old_trace = sys.gettrace()
        for stand_in in stand_ins:
            setattr(*stand_in)
        sys.settrace(self._trace)
        try:
            yield
        finally:
            sys.settrace(old_trace)
            for owner, name, original in originals:
                setattr(owner, name, original)
                if original is None:
                    delattr(owner, name)

    def _trace(self, frame: FrameType, event: str, _: object) -> Callable[..., Any] | None:
        if frame.f_code.co_filename != self.job.name:
            return None
        if event == "line":
            self._line = frame.f_lineno
            self.add_step()
            if time.monotonic() > self._deadline_s:
                raise _LimitError(f"{self.job.limit_s:g} s")
        elif event == "call":
            if len(self._stack) > _DEEPEST_CALL:
                raise RecursionError("maximum recursion depth exceeded")
            self._stack.append(self._call_of(frame))
        elif event == "return":
            self._stack.pop()
            if frame.f_back and frame.f_back.f_code.co_filename == self.job.name:
                self._line = frame.f_back.f_lineno
        return self._trace

    def _call_of(self, frame: FrameType) -> int:
        """The index in `calls` of the call that this frame belongs to. A comprehension or a class's
        body counts as part of its caller.
        """
        code, calls = frame.f_code, self._recording.calls
        is_function = code.co_flags & inspect.CO_OPTIMIZED and not code.co_name.startswith("<")
        if not (is_function and self._is_recording_lines()):
            return self._stack[-1]
        if frame in self._generators:
            return self._generators[frame]
        if code.co_flags & inspect.CO_GENERATOR:
            self._generators[frame] = len(calls)
        values = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
        label = f"{code.co_name}({', '.join(map(_brief, values))})"
        size = next((value for value in values if type(value) is int and abs(value) < 100), None)
        calls.append(Call(self._stack[-1], label, size))
        return len(calls) - 1

    def _ending_of(self, error: BaseException) -> Ending:
        if isinstance(error, SystemExit) and not error.code:
            return Ending("finished")
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename == self.job.name]
        line = own[-1].lineno if own else getattr(error, "lineno", None)
        if isinstance(error, _LimitError):
            return Ending("endless", line, str(error))
        summary = traceback.format_exception_only(error)
        summary[-1] = summary[-1].removeprefix("hanoi.errors.")
        heading = ["Traceback (most recent call last):\n"] if own else []
        text = "".join([*heading, *traceback.format_list(own), *summary])
        kinds: dict[type, Any] = {RefusedError: "refused", RecursionError: "overflow"}
        return Ending(kinds.get(type(error), "crashed"), line, summary[-1].strip(), text)


def _brief(value: object) -> str:
    """A short text for an argument. An instance of one of the program's own classes is shown as the
    class's name, since its __repr__ could do anything.
    """
    is_plain = type(value).__module__ == "builtins" or isinstance(value, RecordingBoard)
    return reprlib.repr(value) if is_plain else type(value).__name__


def _no_answers(*_: object, **__: object) -> None:
    raise InputError("A program that is being marked may not take its moves from hanoi.solve.")

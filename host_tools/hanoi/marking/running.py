"""Runs the teacher's command on a student's file, with limits on time and output.

This is no sandbox: the program can do whatever the teacher's own account can.
"""

import os
import shlex
import signal
import subprocess
import tempfile
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

import psutil

from hanoi.errors import Change, InputError
from hanoi.marking import vocabulary as known
from hanoi.marking.classroom import mark_file
from hanoi.marking.programs import Output, check_program, sizes_for
from hanoi.marking.report import Given, Report
from hanoi.marking.text import quoted

MOST_OUTPUT_BYTES = 16_000_000
_POLL_S = 0.01
_MARK = "HANOI_CHECK_RUN"  # an environment variable, which all of a run's processes inherit


def mark_programs(
    files: list[Path], command: str, given: Given, time_limit_s: float, in_class: bool
) -> list[Report]:
    """Runs and marks the files, several at once. If it is interrupted, it ends them all first."""
    runner, sizes = Runner(command, time_limit_s), list(sizes_for(given))

    def mark(path: Path, _: IO[bytes]) -> Report:
        return check_program(partial(runner.run, path), sizes, given, str(path), in_class)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            return list(pool.map(partial(mark_file, mark=mark), files))
        finally:
            runner.stopping.set()


class Runner:
    """Runs one command for any file and size. Several threads may use it at once."""

    def __init__(self, command: str, time_limit_s: float) -> None:
        try:
            # On Windows a backslash is a part of a path, and does not escape what follows it.
            self._words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as error:
            raise InputError(f"The command cannot be read: {error}.", Change("run")) from None
        if not any("{}" in word for word in self._words):
            cause = 'The command needs {} where the file\'s name goes, as in "python3 {}".'
            raise InputError(cause, Change("run"))
        if {"|", "&&", "||", ";", "<", ">"}.intersection(self._words):
            cause = "The command is run without a shell. Put its steps in a script, and name that."
            raise InputError(cause, Change("run"))
        self._time_limit_s = time_limit_s
        self.stopping = threading.Event()  # set this to end every run

    def run(self, file: Path, disks: int) -> Output:
        # An absolute path cannot be taken for an option, whatever the student has called the file.
        path = str(file.absolute())
        words = [word.replace("{disks}", str(disks)).replace("{}", path) for word in self._words]
        mark = uuid.uuid4().hex
        # Files, unlike pipes, cannot be held open by a process that the program leaves behind.
        with (
            tempfile.TemporaryFile() as size,
            tempfile.TemporaryFile() as printed,
            tempfile.TemporaryFile() as errors,
        ):
            size.write(f"{disks}\n".encode())
            size.seek(0)
            environment = {**os.environ, _MARK: mark, "PYTHONIOENCODING": "utf-8"}
            try:
                process = subprocess.Popen(
                    words,
                    stdin=size,
                    stdout=printed,
                    stderr=errors,
                    env=environment,
                    start_new_session=True,
                )
            except OSError as error:
                if "{}" in self._words[0]:  # the student's own file is what cannot be started
                    return Output("", f"it could not be started: {error.strerror}")
                cause = f"Cannot start {words[0]}: {error.strerror}."
                raise InputError(cause, Change("run")) from None
            try:
                failure = self._wait(process, printed, errors)
            finally:
                _end_all(process, mark)
            printed.seek(0)
            text = printed.read(MOST_OUTPUT_BYTES)
            if failure:  # its last line may have been cut short
                return Output(text[: text.rfind(b"\n") + 1], failure)
            return Output(text, _crash(process.returncode, errors))

    def _wait(self, process: subprocess.Popen[bytes], *outputs: IO[bytes]) -> str:
        """Waits for the program to end. Returns the limit that it broke, if it broke one."""
        deadline_s = time.monotonic() + self._time_limit_s
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_S)
            if sum(os.fstat(output.fileno()).st_size for output in outputs) > MOST_OUTPUT_BYTES:
                return f"it printed over {MOST_OUTPUT_BYTES // 10**6} MB"
            if process.returncode is not None:
                return ""
            if self.stopping.is_set() or time.monotonic() > deadline_s:
                return f"it ran for over {self._time_limit_s:g} s"


def _crash(status: int, errors: IO[bytes]) -> str:
    """How a program failed, with its own last word on it; or "" if it ended normally."""
    if status == 0:
        return ""
    errors.seek(0)
    lines = errors.read(MOST_OUTPUT_BYTES).decode(errors="replace").strip().splitlines()[-200:]
    causes = [line for line in lines if known.CRASH.search(line[:200])] or lines
    if causes:
        return f"it crashed: {quoted(causes[-1])}"
    return (
        f"it crashed: {signal.strsignal(-status)}"
        if status < 0
        else f"it ended with status {status}"
    )


def _end_all(process: subprocess.Popen[bytes], mark: str) -> None:
    """Ends a program and all that it started, even those that have left its process group."""
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    ended: set[int] = set()
    while strays := [pid for pid in psutil.pids() if pid not in ended and _is_marked(pid, mark)]:
        for pid in strays:
            with suppress(psutil.Error):
                psutil.Process(pid).kill()
        ended.update(strays)


def _is_marked(pid: int, mark: str) -> bool:
    try:
        return psutil.Process(pid).environ().get(_MARK) == mark
    except (psutil.Error, OSError):
        return False

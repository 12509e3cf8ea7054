"""Standard streams that are closed, or cannot be written. Python leaves a closed one as None."""

import errno
import io
import os
import sys
from typing import Any

from hanoi.errors import HanoiError, InputError


class _ClosedInput(io.RawIOBase):
    """Only a command that reads its input is stopped by the lack of one."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        raise InputError("Standard input is closed. Pipe something in, or name a file.")


def prepare() -> None:
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedInput()), encoding="utf-8")
    if sys.stdout is None:
        raise InputError(f"Standard output is closed. To discard it, send it to {os.devnull}.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # on Windows, a pipe's default cannot draw trees


def explain(error: HanoiError | OSError) -> str:
    if isinstance(error, HanoiError):
        return str(error)
    if error.errno == errno.ENOSPC:
        return "The disk is full. Make room, or send the output somewhere else."
    if error.errno == errno.EBADF:
        return "Standard input or output is open the wrong way. Check the command's < and >."
    return f"{error}. Check the path and its permissions."


def drop_unwritable_output() -> None:
    """Or Python would try again as it exits, and end with a traceback and a status of its own."""
    for stream in filter(None, [sys.stdout, sys.stderr]):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

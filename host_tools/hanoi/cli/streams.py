"""Turning exceptions into messages, and coping with standard streams that cannot be used."""

import errno
import io
import os
import sys
import traceback
from pathlib import Path
from typing import Any

import click

from hanoi.errors import HanoiError, InputError

NO_VERDICT = 2  # the exit status after any error


class _ClosedInput(io.RawIOBase):
    """Stands in for a closed standard input, so that only a command which reads it fails."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        raise InputError("Standard input is closed. Pipe something in, or name a file.")


def prepare() -> None:
    """Make the standard streams safe to use. Python sets a stream to None if the program was
    started with that stream closed.
    """
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedInput()), encoding="utf-8")
    if sys.stdout is None:
        raise InputError(f"Standard output is closed. To discard it, send it to {os.devnull}.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, a pipe's default encoding lacks the box-drawing characters that we print.
        sys.stdout.reconfigure(encoding="utf-8")


def explain(error: BaseException) -> str:
    """The message to print for any exception, in place of a traceback."""
    if isinstance(error, HanoiError):
        return str(error)
    if isinstance(error, KeyboardInterrupt | EOFError | click.Abort):
        return "Interrupted."
    if not isinstance(error, OSError):
        place = traceback.extract_tb(error.__traceback__)[-1]
        return (
            f"hanoi has a fault, so there is no verdict: {error!r} in {Path(place.filename).name}, "
            f"line {place.lineno}. Please report it, with the command that you ran."
        )
    if error.errno == errno.ENOSPC:
        return "The disk is full. Make room, or send the output somewhere else."
    if error.errno == errno.EBADF:
        return "Standard input or output is open the wrong way. Check the command's < and >."
    return f"{error}. Check the path and its permissions."


def drop_unwritable_output() -> None:
    """Discard output that cannot be written. Otherwise Python would try to write it again as it
    exits, print a traceback, and replace our exit status."""
    for stream in filter(None, [sys.stdout, sys.stderr]):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

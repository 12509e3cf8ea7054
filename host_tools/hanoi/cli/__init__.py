"""The command line. To add a command, write it in one of the modules imported below.

Each command imports what it needs when it runs, so that `hanoi --help` starts at once.
"""

import io
import os
import sys

import click

from hanoi.cli import bringing_up, flashing, live, marking, maths, proving, wiring
from hanoi.errors import HanoiError
from hanoi_firmware import VERSION

_NO_VERDICT = 2


class _Group(click.Group):
    """Exit status 1 means wrong moves, so nothing else may end with it, as it would in click."""

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
            return
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0 if ctx.invoked_subcommand in ("solve", "explain") else _NO_VERDICT)
        except HanoiError as error:
            message = str(error)
        except OSError as error:
            message = f"{error}. Check the path and its permissions."
        except (KeyboardInterrupt, EOFError, click.Abort):
            message = "Interrupted."
        click.echo(message, err=True)
        ctx.exit(_NO_VERDICT)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION)
def main() -> None:
    """A Tower of Hanoi made of light, on a Raspberry Pi Pico.

    With no board, add --port virtual. Exit status: 0 right, 1 wrong moves, 2 no verdict.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # on Windows, a pipe's default cannot draw trees


for _module in bringing_up, flashing, live, marking, maths, proving, wiring:
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)

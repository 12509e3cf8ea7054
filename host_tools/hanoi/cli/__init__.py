"""The command line. To add a command, write it in one of the modules imported below.

Every click command in those modules is added to `hanoi`. A command imports what it needs inside its
own function, so that `hanoi --help` and the other commands start quickly.
"""

import json
import sys
from collections import Counter
from contextlib import suppress
from typing import Any

import click

from hanoi.cli import (
    backup,
    board,
    bringup,
    install,
    lesson,
    marking,
    programs,
    setup,
    simulators,
    streams,
    terminal,
    verify,
    wiring,
)
from hanoi.errors import HanoiError
from hanoi_firmware import VERSION


class _Group(click.Group):
    """Turns every error into a message and exit status 2.

    click and Python would exit with 1 for many errors, but here 1 means that the moves are wrong.
    """

    def main(self, *arguments: Any, **options: Any) -> Any:
        """Catches errors from outside any command, such as a failure to print --help."""
        try:
            streams.prepare()
            return super().main(*arguments, **options)
        except (HanoiError, OSError) as error:
            with suppress(OSError):
                click.echo(streams.explain(error), err=True)
            sys.exit(streams.NO_VERDICT)
        finally:
            streams.drop_unwritable_output()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except (BrokenPipeError, KeyboardInterrupt):
            ctx.exit(streams.NO_VERDICT)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, its_args = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            its_ctx = click.Context(command, ctx, name, **command.context_settings)
            _refuse_repeated_options(its_ctx, its_args)
        return name, command, its_args

    def invoke(self, ctx: click.Context) -> None:
        wants_json = "--json" in ctx.args
        try:
            super().invoke(ctx)
            sys.stdout.flush()
            return
        except click.exceptions.Exit:
            raise
        except BrokenPipeError:
            # A closed pipe is a success for `hanoi solve 64 | head`. For other commands it is a
            # failure, because their result was not delivered.
            ctx.exit(0 if ctx.invoked_subcommand in ("solve", "explain") else streams.NO_VERDICT)
        except click.ClickException as error:
            message = error.format_message()
            error.show()
        except (Exception, KeyboardInterrupt) as error:
            message = streams.explain(error)
            click.echo(message, err=True)
        if wants_json:
            click.echo(json.dumps({"ok": False, "error": message}))
        ctx.exit(streams.NO_VERDICT)


def _refuse_repeated_options(ctx: click.Context, args: list[str]) -> None:
    """Refuse an option that is given twice. click would silently use only its last value."""
    _, _, given = ctx.command.make_parser(ctx).parse_args(list(args))
    for option, times in Counter(given).items():
        if times > 1 and not option.multiple:
            ctx.fail(f"{option.opts[0]} is given more than once. Give it only once.")


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION)
def main() -> None:
    """A Tower of Hanoi made of light, on a Raspberry Pi Pico.

    With no board, add --port virtual. Exit status: 0 right, 1 wrong moves, 2 no verdict.
    """


for _module in (
    backup,
    board,
    bringup,
    install,
    lesson,
    marking,
    programs,
    setup,
    simulators,
    terminal,
    verify,
    wiring,
):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)

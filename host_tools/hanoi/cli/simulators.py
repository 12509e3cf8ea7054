"""The command that serves a simulated board."""

from contextlib import ExitStack, suppress
from pathlib import Path

import click

from hanoi.cli import options
from hanoi.errors import InputError


@click.command()
@click.option("--port", "-p", type=click.Choice(["virtual", "emulated"]), default="virtual")
@options.simulated_config
@click.option(
    "--tcp", type=click.IntRange(0, 65535), help="Serve on this local TCP port; 0 picks a free one."
)
@click.option("--bare", is_flag=True, help="An emulated Pico with only MicroPython on it.")
@click.option("--pi-gpio", type=int, help="Also drive a real strip on this Raspberry Pi pin.")
def sim(port: str, config: Path | None, tcp: int | None, bare: bool, pi_gpio: int | None) -> None:
    """Serve a simulated board to other tools, until Ctrl-C."""
    import threading

    from hanoi.board.connect import emulate, open_link
    from hanoi.simulators.server import Pty, Tcp, serve

    if bare and (port != "emulated" or config):
        raise InputError("--bare goes with --port emulated, and with no --config.")
    board = emulate({}) if bare else open_link(port, config)
    with ExitStack() as cleanup, suppress(KeyboardInterrupt):
        if pi_gpio is not None:
            from hanoi.simulators.pi import light_strip

            cleanup.enter_context(light_strip(board, pi_gpio))
        end = Pty() if tcp is None else Tcp(tcp)
        click.echo(end.name)
        options.say(f"Serving the {port} board. Try: hanoi watch --port {end.name}")
        serve(board, end, threading.Event())

"""From a --port value to a board that answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from hanoi.board.client import DEFAULT_TIMEOUT_S, Board
from hanoi.errors import InputError
from hanoi.files import quoted
from hanoi.transports import discovery
from hanoi.transports.link import Link
from hanoi.transports.serial_link import SerialLink

if TYPE_CHECKING:
    from hanoi.transports.emulated import EmulatedBoard

SIMULATED_PORTS = ("virtual", "emulated")


def open_link(port: str | None, config: Path | None = None, real_time: bool = True) -> Link:
    """With no port, the one Pico that is plugged in; never a simulated board."""
    if port not in SIMULATED_PORTS:
        if config:
            raise InputError(
                "A real board uses the config that it holds, so --config goes only with --port "
                f"virtual or emulated. To change the board's, run `hanoi flash --config {quoted(config)}`."
            )
        return SerialLink(port or discovery.only_pico(discovery.micropython_ports()))
    from hanoi.config.file import load

    config_json = load(config).for_board()
    if port == "virtual":
        from hanoi.transports.virtual import VirtualBoard

        return VirtualBoard(config_json, real_time)
    from hanoi.image.build import board_files

    return emulate(board_files(config_json), real_time)


def emulate(
    files: dict[str, bytes], real_time: bool = True, micropython_uf2: Path | None = None
) -> "EmulatedBoard":
    """An emulated Pico with MicroPython and these files."""
    from hanoi.image import build, micropython
    from hanoi.image.boards import MODELS
    from hanoi.transports.emulated import EmulatedBoard

    _, program, pico = micropython.choose(MODELS["pico"], micropython_uf2)
    image = build.combine(program, pico, files)
    return EmulatedBoard(image, real_time)


@contextmanager
def connect(
    port: str | None,
    config: Path | None = None,
    timeout_s: float = DEFAULT_TIMEOUT_S,
    real_time: bool = True,
) -> Iterator[Board]:
    with open_link(port, config, real_time) as link:
        board = Board(link, timeout_s)
        board.hello()
        yield board

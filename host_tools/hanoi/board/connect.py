"""Opening the real or simulated board that a --port value names."""

from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from hanoi.board import discovery, names
from hanoi.board.client import Board
from hanoi.errors import InputError, LinkError
from hanoi.files import quoted
from hanoi.protocol.exchange import DEFAULT_TIMEOUT_S
from hanoi.protocol.link import Link
from hanoi.protocol.serial_link import SerialLink

if TYPE_CHECKING:
    from hanoi.simulators.emulated import EmulatedBoard

SIMULATED_PORTS = ("virtual", "emulated")


def open_link(port: str | None, config: Path | None = None, real_time: bool = True) -> Link:
    """Open the port, but send nothing. None means the one Pico that is plugged in."""
    if port not in SIMULATED_PORTS:
        if config:
            raise InputError(
                "A real board uses the config that it holds, so --config goes only with --port "
                f"virtual or emulated. To change the board's, run `hanoi flash --config {quoted(config)}`."
            )
        return SerialLink(serial_port(port))
    from hanoi.config.file import load

    settings = load(config)
    if port == "virtual":
        from hanoi.simulators.virtual import VirtualBoard

        return VirtualBoard(settings.for_board(), real_time)
    from hanoi.image.build import board_files

    pico = emulate(board_files(settings.for_board()), real_time)
    pico.hold_buttons(dict(settings.buttons), set())
    if settings.servos.power_pin is not None:
        pico.wire_servo_supply(settings.servos.power_pin)
    if settings.clock.rtc_pins:
        pico.wire_clock_module(*settings.clock.rtc_pins)
    return pico


def serial_port(name_or_port: str | None) -> str:
    """The port of the board that has this name, or with None, of the one Pico that is plugged in."""
    if not name_or_port:
        return discovery.only_pico(discovery.micropython_ports())
    port = names.port_for(name_or_port)
    if discovery.boot_drive_at(port):
        raise LinkError(discovery.IN_BOOTSEL_MODE)
    return port


def emulate(
    files: dict[str, bytes], real_time: bool = True, micropython_uf2: Path | None = None
) -> "EmulatedBoard":
    """An emulated RP2040 with MicroPython and these files."""
    from hanoi.image import build, micropython
    from hanoi.image.boards import RP2040_FAMILY
    from hanoi.simulators.emulated import EmulatedBoard

    path, program, model = micropython.choose(None, micropython_uf2)
    if model.family != RP2040_FAMILY:
        raise InputError(f"{path} is for a {model.title}. The emulator needs a Pico's MicroPython.")
    image = build.combine(program, model, files)
    return EmulatedBoard(image, real_time)


def connect(
    port: str | None = None,
    config: str | PathLike[str] | None = None,
    timeout_s: float = DEFAULT_TIMEOUT_S,
    real_time: bool = True,
) -> Board:
    """Connect to a board, and check that it answers. Use it in a `with`, which closes the port.

    `port` is a board's name, a serial port or URL, or None for the one Pico that is plugged in.
    It can also be "virtual" or "emulated", for a simulated board. Those take a hanoi.toml as
    `config`, and with `real_time=False` they run as fast as they can.
    """
    link = open_link(port, None if config is None else Path(config), real_time)
    with ExitStack() as on_failure:
        board = on_failure.enter_context(Board(link, timeout_s))
        board.hello()
        on_failure.pop_all()
    return board

"""The names that a user has given to boards, such as "lobby". They are kept on this computer.

A name stands for a board's USB serial number, which stays the same whichever socket the board is
plugged into and whatever runs on it. A board with no serial number, such as one that is reached
over a network, is known by its port.
"""

import json
import re
from pathlib import Path

from hanoi.board import discovery
from hanoi.errors import InputError, LinkError
from hanoi.files import write_whole

_NAME = re.compile(r"[^\W_][\w-]{0,31}")
_RESERVED = re.compile(r"virtual|emulated|com\d+")
_BY_SERIAL_NUMBER = "usb:"


def port_for(name_or_port: str) -> str:
    """The port of the board with this name. Anything that is not a name is returned unchanged."""
    name = name_or_port.lower()
    if not _can_be_a_name(name) or (address := _load().get(name)) is None:
        return name_or_port
    if port := _port_at(address):
        return port
    raise LinkError(
        f"The board called {name} is not plugged in. Check its cable. If it has been replaced, "
        f"give the new board its name, with `hanoi name {name}`."
    )


def named_ports() -> dict[str, str | None]:
    """The port for each name, or None if that board is not plugged in."""
    return {name: _port_at(address) for name, address in sorted(_load().items())}


def give(name: str, port: str) -> None:
    """Give this name to the board on `port`. The board loses any earlier name, and any other board
    loses this one.
    """
    name = name.lower()
    if not _can_be_a_name(name):
        raise InputError(
            "A name is up to 32 letters, digits, - and _, like lobby or room-2. It cannot be "
            "virtual, emulated or the name of a COM port."
        )
    serial_number = discovery.serial_numbers().get(discovery.real_port(port))
    address = _BY_SERIAL_NUMBER + serial_number if serial_number else port
    others = {other: known for other, known in _load().items() if known != address}
    _store(others | {name: address})


def forget(name: str) -> None:
    addresses = _load()
    if addresses.pop(name.lower(), None) is None:
        raise InputError(f"No board is called {name}. `hanoi name` lists the names.")
    _store(addresses)


def _can_be_a_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and not _RESERVED.fullmatch(text)


def _port_at(address: str) -> str | None:
    if not address.startswith(_BY_SERIAL_NUMBER):
        return address
    ports = {
        _BY_SERIAL_NUMBER + number: port for port, number in discovery.serial_numbers().items()
    }
    return ports.get(address)


def _file() -> Path:
    from platformdirs import user_data_path

    return user_data_path("hanoi", appauthor=False) / "board-names.json"


def _load() -> dict[str, str]:
    try:
        return {name: str(address) for name, address in json.loads(_file().read_bytes()).items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (ValueError, AttributeError) as error:
        raise InputError(f"{_file()} is damaged. Delete it, and name the boards again.") from error


def _store(addresses: dict[str, str]) -> None:
    _file().parent.mkdir(parents=True, exist_ok=True)
    write_whole(_file(), json.dumps(addresses, indent=2).encode())

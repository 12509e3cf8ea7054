"""Which boards a command is for, when it is for several."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hanoi.board import discovery, names
from hanoi.board.connect import SIMULATED_PORTS
from hanoi.errors import InputError, LinkError


class Selected(NamedTuple):
    label: str  # its name, or its port if it has no name
    port: str  # For a named board that is not plugged in, this is its name, and opening it fails.


def listed(names_or_ports: Sequence[str]) -> list[Selected]:
    name_at = {
        discovery.real_port(port): name for name, port in names.named_ports().items() if port
    }
    boards: list[Selected] = []
    given_as: dict[str, str] = {}
    for given in names_or_ports:
        port = given
        with suppress(LinkError):  # one missing board must not stop the others
            port = names.port_for(given)
        real = discovery.real_port(port)
        if real in given_as and port not in SIMULATED_PORTS:
            raise InputError(f"{given_as[real]} and {given} are the same board. Give it only once.")
        given_as[real] = given
        boards.append(Selected(name_at.get(real, given), port))
    return boards


def everything() -> list[Selected]:
    """Each Pico that is plugged in, and each other board that has a name and a port."""
    named = filter(None, names.named_ports().values())
    found = {discovery.real_port(port): port for port in [*discovery.picos(), *named]}
    if not found:
        raise discovery.why_no_pico()
    return sorted(listed(list(found.values())))


def table() -> str:
    """A line with the name and the port of each board that is plugged in or has a name."""
    ports = names.named_ports()
    rows = [(name, port or "not plugged in") for name, port in ports.items()]
    rows += [("(no name)", port) for port in discovery.picos() if port not in ports.values()]
    if not rows:
        raise discovery.why_no_pico()
    name_width = max(len(name) for name, _ in rows)
    return "\n".join(f"{name:<{name_width}}  {port}" for name, port in rows)

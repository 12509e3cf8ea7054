"""Virtual boards by name, such as Build's preview. The board of Play and Learn is in player.py."""

from hanoi.drawing.colours import colour_of
from hanoi.puzzle.moves import MAX_DISKS
from hanoi_web import Json
from hanoi_web.simulation import Simulation

simulations: dict[str, Simulation] = {}


def start(name: str, config_json: str) -> None:
    simulations[name] = Simulation(config_json)


def frame(name: str, frames: int) -> Json:
    return simulations[name].frame(frames)


def send(name: str, command: str) -> dict[str, str]:
    return simulations[name].board.send(command)


def disk_colours() -> list[str]:
    return [f"#{bytes(colour_of(disk)).hex()}" for disk in range(1, MAX_DISKS + 1)]

"""The page's virtual boards. Each has a name, so that a replay or a preview disturbs no game."""

import json

from hanoi.drawing.colours import colour_of
from hanoi.puzzle.moves import MAX_DISKS
from hanoi_web import Json, places
from hanoi_web.simulation import Simulation

_LEDS = {
    "strips": {"layout": "strips", "height": 16},
    "matrix": {"layout": "matrix", "width": 35, "height": 15},
    "disks": {"layout": "strips", "height": 2},  # nobody sees them, so they are few
}

simulations: dict[str, Simulation] = {}


def start(name: str, config_json: str) -> None:
    simulations[name] = Simulation(config_json)


def show_as(name: str, look: str) -> None:
    """Start a board with the LEDs for a look, at the place where the last of this name stood."""
    place = frame(name, 0)["place"] if name in simulations else {}
    leds = {**_LEDS[look], "max_ma": 20_000}
    start(
        name,
        json.dumps({"puzzle": {"idle_s": 3600, "invite_s": 0}, "leds": leds, "sound": {"pin": 0}}),
    )
    go_to(name, place)


def frame(name: str, frames: int) -> Json:
    simulation = simulations[name]
    shown = simulation.frame(frames)
    return {**shown, "place": places.place_of(shown["status"], simulation.trail)}


def send(name: str, command: str) -> dict[str, str]:
    return simulations[name].send(command)


def go_to(name: str, place: places.Place) -> None:
    places.go_to(simulations[name], place)


def count(text: str) -> str:
    return str(places.count_in(text))


def disk_colours() -> list[str]:
    return [f"#{bytes(colour_of(disk)).hex()}" for disk in range(1, MAX_DISKS + 1)]

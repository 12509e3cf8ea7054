"""Finding out how a board's LEDs are wired, then installing a config that matches.

`hanoi setup` and the web page both use this.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from hanoi.bringup.led_setup.observer import Ask, Leds, Observer
from hanoi.bringup.led_setup.probe import LedProbe
from hanoi.bringup.led_setup.wiring import find_wiring
from hanoi.config import stored
from hanoi.config.electrics import Electrics
from hanoi.config.file import parse, template, with_values
from hanoi.config.schema import Config
from hanoi.errors import Change, InputError, LinkError, Run
from hanoi.files import quoted
from hanoi.install import Dialogue, Installed, StoppedBoard
from hanoi.install.repl import Repl
from hanoi.install.settings import check_pins, supply_question
from hanoi.protocol.link import Link
from hanoi_firmware.defaults import DEFAULTS

_WIRING_KEYS = (
    *("layout", "pins", "order", "width", "height", "reversed", "skip", "first_pixel", "lines"),
    *("serpentine", "tiles", "tiles_serpentine", "tiles_turned"),
)


def set_up(
    link: Link,
    firmware: dict[str, bytes],
    toml: str | None,
    ask: Ask,
    dialogue: Dialogue,
    save: Callable[[str], None],
    path: Path,
) -> Installed:
    """Ask about the LEDs, give the new config to `save`, and install it with the firmware.

    The new config is `toml`, or else the board's own, with only the LEDs' wiring and current limit
    changed. `path` names the config in messages. To stop early, `ask` raises InputError. The board
    then goes on as it was, except that its servos wait to be restarted.
    """
    # Installing repeats the questions about the pins and the supply. The answers are cached, so
    # that the user is asked only once.
    dialogue = dialogue._replace(confirm=cache(dialogue.confirm))
    with StoppedBoard(link, resumes_servos=False) as board:
        toml = toml or template(stored.without_defaults(board.settings() or {}))
        leds = _ask_about_leds(board, toml, path, ask, dialogue)
        toml = with_values(toml, "leds", {key: leds.get(key) for key in _WIRING_KEYS})
        toml, has_enough_power = _with_current_limit(toml, dialogue)
        save(toml)
        if not has_enough_power:
            raise InputError(
                "USB cannot light so many LEDs, so the new config is not on the board yet.",
                Run(f"flash --config {quoted(path)}", "Fit that supply, then {}."),
            )
        return board.install(firmware, parse(toml, path), dialogue)


def _ask_about_leds(
    board: StoppedBoard, toml: str, path: Path, ask: Ask, dialogue: Dialogue
) -> Leds:
    if not isinstance(board.files, Repl):
        raise InputError("A simulated board has no LEDs to look at. Use a real one.")
    model, probe = board.model(), LedProbe(board.files)
    # The old wiring may be wrong, or too much for the old current limit, so only its pins are read.
    only_pins = dict.fromkeys({*_WIRING_KEYS, "max_ma"} - {"pins"}) | {"layout": "chain"}
    toml = with_values(toml, "leds", only_pins)
    likely_pins = parse(toml, path).leds.pins

    def check_led_pins(pins: list[int]) -> None:
        leds = {"layout": "strips" if len(pins) == 3 else "chain", "pins": pins}
        check_pins(parse(with_values(toml, "leds", leds), path), model, dialogue)

    try:
        return find_wiring(Observer(probe.show, ask, dialogue.say), likely_pins, check_led_pins)
    finally:
        with suppress(LinkError):
            probe.show({})


def _with_current_limit(toml: str, dialogue: Dialogue) -> tuple[str, bool]:
    """The config with a max_ma that suits the LEDs, and whether they have the supply for it."""
    if advised_ma := _advised_max_ma(toml):
        toml = with_values(toml, "leds", {"max_ma": advised_ma})
    try:
        electrics = Electrics(_sendable(toml))
    except InputError:
        return toml, True  # some other mistake, which is reported once the answers are saved
    if electrics.on_usb or dialogue.confirm(supply_question(electrics)):
        return toml, True
    on_usb = with_values(toml, "leds", {"max_ma": DEFAULTS["leds"]["max_ma"]})
    return (toml, False) if _advised_max_ma(on_usb) else (on_usb, True)


def _advised_max_ma(toml: str) -> int | None:
    """The value of leds.max_ma that validating the config recommends, or None if validation asks
    for no change to it.
    """
    try:
        _sendable(toml)
    except InputError as error:
        for problem in error.problems:
            if isinstance(problem.remedy, Change) and problem.remedy.field == "leds.max_ma":
                return int(problem.remedy.value)
    return None


def _sendable(toml: str) -> Config:
    config = parse(toml, Path())
    config.for_board()  # This raises InputError if the LEDs would be too dim to see.
    return config

"""What an installation does to the board's config, and the questions that this raises."""

from dataclasses import dataclass
from pathlib import Path

from hanoi.config import stored
from hanoi.config.electrics import USB_MA, Electrics, supply_for
from hanoi.config.file import parse
from hanoi.config.schema import Config
from hanoi.config.servos import CALIBRATION_KEYS
from hanoi.errors import Change, InputError, Run
from hanoi.image.boards import INNER_PINS, Model
from hanoi.install.dialogue import Dialogue
from hanoi_firmware import CONFIG_FILE

KEPT_CONFIG_FILE = "hanoi.toml"


@dataclass(frozen=True)
class ConfigUpdate:
    old_json: bytes | None  # None on a new board
    old: stored.Settings | None  # None on a new board, or if its file is damaged
    config: Config | None  # None if the board keeps its own

    @classmethod
    def of(cls, old_json: bytes | None, config: Config | None) -> "ConfigUpdate":
        old = None if old_json is None else stored.decode(old_json)
        config = config and config.with_zone(stored.zone_of(old))
        if old_json and old and config and stored.would_move_the_hours(old_json, config):
            raise InputError(
                "The board keeps its opening hours in another time zone than this computer's.",
                Change(
                    "clock.zone", sentence='Set {} to the exhibit\'s zone, like "Europe/Berlin".'
                ),
            )
        return cls(old_json, old, config or (None if old else Config()))

    @property
    def new_files(self) -> dict[str, bytes]:
        return {CONFIG_FILE: self.config.for_board()} if self.config else {}

    @property
    def settings(self) -> stored.Settings:
        """The config that the board will hold afterwards."""
        return stored.of(self.config) if self.config else self.old or {}

    @property
    def keys_asked_for(self) -> set[str]:
        """The keys that the new config file names, or whose values change."""
        if self.config is None:
            return set()
        given = self.config.model_dump(exclude_unset=True)
        changed = {change.key for change in stored.changes(self.old or {}, self.config)}
        return changed | {f"{name}.{key}" for name in given for key in given[name]}

    def confirm(self, model: Model | None, dialogue: Dialogue) -> None:
        """Show what will change, ask about anything risky, and save a copy of the old config."""
        if self.config is None:
            dialogue.say("Keeping the board's config")
            return
        old = self.old or stored.of(Config())
        changes = stored.changes(old, self.config)
        is_damaged = self.old_json is not None and self.old is None
        check_pins(self.config, model, dialogue)
        if self.old:
            _confirm_changes(changes, dialogue)
        elif is_damaged:
            dialogue.require_yes(
                f"The board's {CONFIG_FILE} is damaged. Replace it?",
                "The firmware cannot start until it is replaced.",
            )
        else:
            dialogue.say(f"Writing {'your' if changes else 'the default'} config")
        if stored.runs_on_usb(old):
            _confirm_power(Electrics(self.config), dialogue)
        if self.old_json is not None and (changes or is_damaged):
            dialogue.say(f"Kept the old config in {dialogue.keep(as_files(self.old_json))}")


def as_files(config_json: bytes) -> dict[str, bytes]:
    """A board's config as a file to keep: TOML for `flash`, or the raw file if it is damaged."""
    if settings := stored.decode(config_json):
        return {KEPT_CONFIG_FILE: stored.as_toml(settings).encode()}
    return {CONFIG_FILE: config_json}


def with_own_calibration(config: Config, on_board: stored.Settings | None) -> Config:
    """The config for one of several boards: the board's calibration replaces any in the config.

    No two arms are built exactly alike. With another arm's calibration, an arm would hit its disks.
    """
    values = config.model_dump(exclude_unset=True)
    servos, own = values.setdefault("servos", {}), (on_board or {}).get("servos", {})
    for key in CALIBRATION_KEYS:
        servos.pop(key, None)
        if own.get(key) and own["kind"] == config.servos.kind:
            servos[key] = own[key]
    return parse(stored.as_toml(values), Path("the config, with this board's calibration"))


def check_pins(config: Config, model: Model | None, dialogue: Dialogue) -> None:
    """Refuse, or ask about, any pin that the board uses itself. `model` is the board that its
    MicroPython was built for, if that is known."""
    for pin, key in config.pin_users().items():
        if model is None or not model.is_pico or pin not in INNER_PINS:
            continue
        advice = "Use 0 to 22, or 26 to 28."
        if model.has_radio:
            raise InputError(f"{key}: GP{pin} is wired to the {model.title}'s radio. {advice}")
        # Many other makers' boards run the Pico's own MicroPython, and do have these pins.
        dialogue.require_yes(
            f"{key} has GP{pin}, which a {model.title} uses itself and has no header pin for. "
            "Is this another maker's board, on which it is free?",
            advice,
        )


def _confirm_changes(changes: list[stored.ChangedKey], dialogue: Dialogue) -> None:
    harmless = [f"\n  {change}" for change in changes if not change.drops_a_setting]
    dropped = [f"\n  {change}" for change in changes if change.drops_a_setting]
    if not changes:
        dialogue.say("The board already has this config")
    if harmless:
        dialogue.say("The config changes:" + "".join(harmless))
    if dropped:
        dialogue.say("The board has settings that your config leaves out:" + "".join(dropped))
        # When several boards are flashed, identical questions share one answer. The question names
        # the keys, so that a yes for one board cannot drop different keys on another.
        keys = ", ".join(change.key for change in changes if change.drops_a_setting)
        dialogue.require_yes(
            f"Drop those settings ({keys})?",
            Run("config", "To keep them, add them to your config. To see the board's, {}."),
        )


def _confirm_power(electrics: Electrics, dialogue: Dialogue) -> None:
    if not electrics.on_usb:
        dialogue.require_yes(
            supply_question(electrics),
            Change(
                "leds.max_ma", sentence="Fit the supply that the parts list names, or lower {}."
            ),
        )


def supply_question(electrics: Electrics) -> str:
    return (
        f"With this config the board and its LEDs can draw {electrics.main_ma:,} mA, and USB gives "
        f"{USB_MA}. They need a supply of {supply_for(electrics.main_ma)} or more. "
        "Do the LEDs have their own power supply?"
    )

"""The config that a board holds, as plain values.

These values are never validated. Another release, with different keys and checks, may have written
them, and they must still be shown, compared and saved.
"""

import json
import time
from typing import Any, NamedTuple

import tomlkit

from hanoi.config import zone
from hanoi.config.electrics import Electrics
from hanoi.config.schema import Config
from hanoi_firmware.defaults import DEFAULTS
from hanoi_firmware.timekeeping.hours import Hours

Settings = dict[str, dict[str, Any]]

_NOT_A_SETTING = "written"


class ChangedKey(NamedTuple):
    key: str
    old: Any
    new: Any
    # Whether the new config file names this key.
    is_mentioned: bool

    @property
    def drops_a_setting(self) -> bool:
        return not self.is_mentioned and self.old is not None

    def __str__(self) -> str:
        return f"{self.key}: {_as_written(self.old)} -> {_as_written(self.new)}"


def decode(data: bytes) -> Settings | None:
    """The contents of a hanoi.json, with missing keys set to the firmware's defaults. Returns None
    if the file is damaged.
    """
    try:
        given = json.loads(data)
        settings = {name: DEFAULTS.get(name, {}) | given.get(name, {}) for name in DEFAULTS | given}
        del settings[_NOT_A_SETTING]
        as_toml(settings)
    except (ValueError, TypeError, RecursionError):
        return None
    return settings


def of(config: Config) -> Settings:
    settings = decode(config.for_board())
    assert settings is not None
    return settings


def without_defaults(settings: Settings) -> Settings:
    """Only the values that differ from their defaults. In clock mode puzzle.disks is always kept,
    because a config file that leaves it out gives a clock 64 disks.
    """
    is_clock = settings.get("puzzle", {}).get("mode") == "clock"
    return {
        name: {
            key: value
            for key, value in section.items()
            if value != DEFAULTS.get(name, {}).get(key)
            or (is_clock and (name, key) == ("puzzle", "disks"))
        }
        for name, section in settings.items()
        if name in Config.model_fields
    }


def zone_of(settings: Settings | None) -> str | None:
    """The board's time zone, which it keeps unless a config names another."""
    name = (settings or {}).get("clock", {}).get("zone")
    try:
        return zone.zone_named(name) if isinstance(name, str) else None
    except ValueError:
        return None


def would_move_the_hours(old_json: bytes, config: Config) -> bool:
    """Whether sending this config would shift the board's opening hours to another time zone.

    Firmware 0.2.0 stored offsets from UTC but no zone name. A config that names no zone gets this
    computer's, so that is compared with the board's offsets for each day of the coming year.
    """
    offsets = json.loads(old_json).get(_NOT_A_SETTING, {}).get("utc_offsets")
    if config.clock.zone or not (offsets and config.clock.has_hours):
        return False
    now_s = int(time.time())
    board = Hours(DEFAULTS[_NOT_A_SETTING] | {"utc_offsets": offsets})
    computer = Hours(DEFAULTS[_NOT_A_SETTING] | {"utc_offsets": zone.utc_offsets(None, now_s)})
    days = range(now_s // 60, now_s // 60 + 366 * 1440, 1440)
    return any(board.utc_offset_min(day) != computer.utc_offset_min(day) for day in days)


def as_toml(settings: Settings) -> str:
    """The settings as the text of a config file. Keys whose value is None are left out, since TOML
    cannot write that."""
    return tomlkit.dumps(
        {
            name: given
            for name, section in settings.items()
            if (given := {key: value for key, value in section.items() if value is not None})
        }
    )


def changes(old: Settings, config: Config) -> list[ChangedKey]:
    new, mentioned = of(config.with_zone(zone_of(old))), config.model_dump(exclude_unset=True)
    found = []
    for name in new | old:
        old_section, new_section = old.get(name, {}), new.get(name, {})
        for key in new_section | old_section:
            before, after = old_section.get(key), new_section.get(key)
            if before != after:
                found.append(
                    ChangedKey(f"{name}.{key}", before, after, key in mentioned.get(name, {}))
                )
    return found


def runs_on_usb(settings: Settings) -> bool:
    """Whether USB alone can power a board with these settings. If the settings are invalid, the
    answer is True, so that the user is still asked about a power supply.
    """
    sections = {name: section.model_copy(update=settings[name]) for name, section in Config()}
    try:
        return Electrics(Config().model_copy(update=sections)).on_usb
    except (TypeError, KeyError):
        return True


def _as_written(value: Any) -> str:
    return "not set" if value is None else json.dumps(value)

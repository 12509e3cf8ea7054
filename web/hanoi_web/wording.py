"""Problems in the page's words, which name its boxes and buttons. See hanoi/errors.py."""

import re

from hanoi.errors import INSTALL_MICROPYTHON, Change, Problem, Run, Wording, fill
from hanoi_firmware.defaults import DEFAULTS
from hanoi_web import Json

_UNITS = {"ms": "ms", "s": "seconds", "ma": "mA", "us": "µs", "us_per_s": "µs a second"}
_CAPITALS = {"leds": "LEDs", "rtc": "RTC"}
# What a person does on the page, in place of running each command.
_INSTEAD_OF_COMMANDS = {
    "flash": "install the firmware from this page",
    "flash --config hanoi.toml": "press “Install with your config”",
    "doctor": "install the firmware from this page",
    "config": "press “Read its config”",
    "clock": "press “Set the time”",
    "wiring": "read Connections, in Build",
    "init": "look through the form",
    "status": "send the command “status”",
}


class PageWording(Wording):
    def change(self, remedy: Change) -> str:
        if remedy.field == "run":  # the page has no such box, as it cannot start other programs
            return fill(remedy.sentence, "the command-line tool")
        box = f"“{_box_name(remedy.field)}”"
        if not remedy.value:
            return fill(remedy.sentence or "Change {}.", box)
        if "." in remedy.field:
            return fill(remedy.sentence or "Set {}.", f"{box} to {remedy.value}")
        return fill(remedy.sentence or "Give {}.", f"{remedy.value} as {box}")

    def run(self, remedy: Run) -> str:
        if remedy == INSTALL_MICROPYTHON:
            return "Follow the steps under “A new Pico”, to install MicroPython."
        if remedy.command.startswith("send "):
            return fill(remedy.sentence, f"send the command “{remedy.command[5:]}”")
        if remedy.command in _INSTEAD_OF_COMMANDS:
            return fill(remedy.sentence, _INSTEAD_OF_COMMANDS[remedy.command])
        tool = f"use the command-line tool's “{remedy.command.split()[0]}”"
        return f"{fill(remedy.sentence, tool)} This page cannot do that."


def for_page(problem: Problem) -> Json:
    """A problem's text, the box to mark, and a button if one press can apply the remedy."""
    worded: Json = {"text": text_of(problem), "field": problem.field}
    match problem.remedy:
        case Change(field=field, value=value) if value:
            button = f"Set {label(field.split('.')[-1])} to {value}"
            worded["remedy"] = {"label": button, "field": field, "value": value}
        case Run(command=command) if command.startswith("send "):
            worded["remedy"] = {"label": f"Send “{command[5:]}”", "command": command[5:]}
        case Run(command="clock"):
            worded["remedy"] = {"label": "Set the time", "setsTime": True}
        case Run(command="flash" | "doctor") if problem.remedy != INSTALL_MICROPYTHON:
            worded["remedy"] = {"label": "Install the firmware", "install": True}
    return worded


def text_of(problem: Problem) -> str:
    return with_box_names(problem.worded(PageWording()))


def with_box_names(text: str) -> str:
    """Replace each config key in the text with the name of that key's box in the Build form."""

    def box(key: re.Match[str]) -> str:
        return f"“{_box_name(key[0])}”" if key[2] in DEFAULTS[key[1]] else key[0]

    return re.sub(rf"\b({'|'.join(DEFAULTS)})\.(\w+)", box, text)


def label(key: str) -> str:
    """A key or section as the form shows it: "max_ma" is "Max (mA)"."""
    stem, unit = re.split(f"_({'|'.join(_UNITS)})$|$", key, maxsplit=1)[:2]
    words = " ".join(_CAPITALS.get(word, word) for word in stem.split("_"))
    return words[0].upper() + words[1:] + (f" ({_UNITS[unit]})" if unit else "")


def _box_name(field: str) -> str:
    return ": ".join(map(label, field.split(".")))

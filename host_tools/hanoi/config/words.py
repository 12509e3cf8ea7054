"""[words]: the messages that an LED matrix shows."""

import unicodedata
from typing import Any

from pydantic import ValidationInfo, field_validator

from hanoi import shim  # noqa: F401
from hanoi.config.section import Section, key

# isort: split
from hanoi_firmware.defaults import DEFAULTS, LONGEST_PROMPT
from hanoi_firmware.lights.accents import extra_letters_in
from hanoi_firmware.lights.caption import NUMBER
from hanoi_firmware.lights.font import LETTERS

_SIGNS = " ".join(letter for letter in LETTERS if not letter.isalnum())
_WITH_NUMBERS = ("win", "perfect", "best", "disks", "move", "years")


class WordsSection(Section):
    invite: str = key("words", "invite", 'matrix: during the show; "" says nothing')
    turn: str = key("words", "turn", "matrix: at the start of a game")
    wrong_peg: str = key("words", "wrong_peg", "matrix: the tower is whole, but not at the flag")
    win: str = key("words", "win", "matrix: a win")
    perfect: str = key("words", "perfect", "matrix: a win in the fewest moves")
    best: str = key("words", "best", "matrix: # is the best score")
    disks: str = key("words", "disks", "matrix: # is the clock's number of disks")
    move: str = key("words", "move", "matrix: # is the clock's move number")
    years: str = key("words", "years", "matrix: # is the clock's years left")
    classic: str = key("words", "classic", "matrix: the menu has chosen the classic rules")
    cyclic: str = key("words", "cyclic", "matrix: explains the cyclic rules")
    adjacent: str = key("words", "adjacent", "matrix: explains the adjacent rules")

    def changed_keys(self) -> list[str]:
        return [name for name, text in self if text != DEFAULTS["words"][name]]

    @field_validator("*", mode="before")
    @classmethod
    def _can_be_drawn(cls, given: Any, info: ValidationInfo) -> str:
        name = f"words.{info.field_name}"
        if not isinstance(given, str):
            raise ValueError(f'{name} must be text in quotes, like "Play me!", not {given!r}')
        text = " ".join(given.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())
        text = unicodedata.normalize("NFC", text)  # some editors save ü as u and a separate accent
        if len(text) > LONGEST_PROMPT:
            raise ValueError(f"{name} has {len(text)} characters. Cut it to {LONGEST_PROMPT}")
        for character in text:
            is_plain = character.isascii() and character.upper() in f"{LETTERS} {NUMBER}"
            if not (is_plain or extra_letters_in(character)):
                raise ValueError(
                    f"{name}: the matrix cannot draw {character!r}. Use A to Z, the accented "
                    f"letters of western European languages, 0 to 9 and {_SIGNS}"
                )
        if info.field_name not in _WITH_NUMBERS and NUMBER in text:
            raise ValueError(f"{name} has no number for {NUMBER} to stand for. Remove it")
        if text.count(NUMBER) > 1:
            raise ValueError(f"{name} has only one number. Remove the second {NUMBER}")
        return text

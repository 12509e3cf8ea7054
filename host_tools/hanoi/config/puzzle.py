"""[puzzle]: what the board does when it is left alone."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from hanoi.config.section import Section, SettingError, between, key, lower_case
from hanoi.errors import Change
from hanoi.puzzle.moves import MAX_DISKS
from hanoi.puzzle.reference import most_disks
from hanoi.puzzle.rules import BOARD_RULES, RULES
from hanoi_firmware.defaults import (
    CLOCK_DISKS,
    LONGEST_MOVE_MS,
    MENU_DISKS,
)


def _refuse_four_pegs(name: Any) -> Any:
    if isinstance(name, str) and name in RULES and name not in BOARD_RULES:
        raise SettingError(
            f"The board has three towers, so the {name} rules work only on the computer.",
            Change("puzzle.rules"),
        )
    return name


if TYPE_CHECKING:
    _RulesName = str
else:
    _RulesName = Annotated[Literal[BOARD_RULES], BeforeValidator(_refuse_four_pegs), lower_case]


class PuzzleSection(Section):
    disks: int = key("puzzle", "disks", "1 to 64; 64 for a clock", ge=1, le=MAX_DISKS)
    mode: Annotated[Literal["show", "play", "clock"], lower_case] = key(
        "puzzle", "mode", "show, play, clock"
    )
    rules: _RulesName = key("puzzle", "rules", ", ".join(BOARD_RULES))
    move_ms: int = key("puzzle", "move_ms", "time for each move", ge=1, le=LONGEST_MOVE_MS)
    idle_s: int = key("puzzle", "idle_s", "a game left this long finishes itself", ge=2, le=3600)
    sleep_s: Annotated[int, between(5, 86_400)] | None = key(
        "puzzle", "sleep_s", "left this long, it goes dark until a press", examples=[900]
    )
    invite_s: int = key(
        "puzzle", "invite_s", "time between a show's invitations to play; 0 for none", ge=0, le=3600
    )
    menu_disks: list[Annotated[int, between(1, MENU_DISKS)]] | None = key(
        "puzzle",
        "menu_disks",
        "the fewest and most disks for a visitor; [4, 4] locks it",
        min_length=2,
        max_length=2,
        examples=[[3, 5]],
    )
    menu_rules: list[_RulesName] | None = key(
        "puzzle",
        "menu_rules",
        "the rules that a visitor may choose from",
        min_length=1,
        examples=[list(BOARD_RULES)],
    )

    @model_validator(mode="after")
    def _the_rules_suit_the_rest(self) -> Self:
        if self.disks > (most := most_disks(self.rules)):
            raise SettingError(
                f"Under the {self.rules} rules the board can count the moves of up to {most} disks.",
                Change("puzzle.disks", str(most)),
            )
        if self.menu_rules and len(set(self.menu_rules)) < len(self.menu_rules):
            raise SettingError("puzzle.menu_rules has a name twice.", Change("puzzle.menu_rules"))
        return self

    @model_validator(mode="after")
    def _fewest_comes_first(self) -> Self:
        if self.menu_disks and self.menu_disks[0] > self.menu_disks[1]:
            raise SettingError(
                "puzzle.menu_disks has the fewest first.",
                Change("puzzle.menu_disks", str(sorted(self.menu_disks))),
            )
        return self

    @model_validator(mode="before")
    @classmethod
    def _a_clock_has_the_most_disks(cls, given: Any) -> Any:
        if isinstance(given, dict) and str(given.get("mode")).strip().lower() == "clock":
            rules = str(given.get("rules")).strip().lower()
            return {"disks": most_disks(rules) if rules in BOARD_RULES else CLOCK_DISKS, **given}
        return given

"""[puzzle]: what the board does when it is left alone."""

from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from hanoi.config.section import Section, SettingError, between, key, lower_case
from hanoi.errors import Change
from hanoi.puzzle.moves import MAX_DISKS
from hanoi_firmware.defaults import (
    CLOCK_DISKS,
    LONGEST_MOVE_MS,
    MENU_DISKS,
)


class PuzzleSection(Section):
    disks: int = key("puzzle", "disks", "1 to 64; 64 for a clock", ge=1, le=MAX_DISKS)
    mode: Annotated[Literal["show", "play", "clock"], lower_case] = key(
        "puzzle", "mode", "show, play, clock"
    )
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
    def _a_clock_has_64_disks(cls, given: Any) -> Any:
        if isinstance(given, dict) and str(given.get("mode")).strip().lower() == "clock":
            return {"disks": CLOCK_DISKS, **given}
        return given

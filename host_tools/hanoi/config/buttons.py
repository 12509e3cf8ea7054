"""[buttons]: how the peg buttons, the stop button and the staff key are wired."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from hanoi.config.section import Pin, Section, key, lower_case


class ButtonsSection(Section):
    pins: list[Pin] = key("buttons", "pins", "pegs A, B, C; [] for no buttons", max_length=3)
    pressed: Annotated[Literal["low", "high"], lower_case] = key(
        "buttons", "pressed", "low: ordinary buttons; high: touch or normally closed"
    )
    stop_pin: Pin | None = key(
        "buttons", "stop_pin", "arm: a normally closed stop button, to ground", examples=[13]
    )
    staff_pin: Pin | None = key(
        "buttons", "staff_pin", "arm: a key switch that closes to ground", examples=[14]
    )

    @model_validator(mode="after")
    def _three_or_none(self) -> Self:
        if len(self.pins) not in (0, 3):
            raise ValueError("buttons.pins needs three pins, for A, B and C, or [] for no buttons")
        return self

"""[buttons]: how the buttons are wired."""

from hanoi.config.section import Pin, Section, key


class ButtonsSection(Section):
    pins: list[Pin] = key(
        "buttons", "pins", "pegs A, B, C, each to ground", min_length=3, max_length=3
    )

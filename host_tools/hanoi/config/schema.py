"""The whole of hanoi.toml: its sections, and the checks that span them."""

import json
import time
from typing import Self

from pydantic import model_validator

from hanoi.config.buttons import ButtonsSection
from hanoi.config.clock import ClockSection
from hanoi.config.leds import LedsSection
from hanoi.config.puzzle import PuzzleSection
from hanoi.config.section import Section, SettingError
from hanoi.config.servos import MOST_ARM_DISKS, ServosSection
from hanoi.config.sound import SoundSection, pwm_slice
from hanoi.config.words import WordsSection
from hanoi.errors import Change, Run

# isort: split
from hanoi_firmware.lights.overlay import has_words


class Config(Section):
    puzzle: PuzzleSection = PuzzleSection()
    leds: LedsSection = LedsSection()
    words: WordsSection = WordsSection()
    buttons: ButtonsSection = ButtonsSection()
    sound: SoundSection = SoundSection()
    clock: ClockSection = ClockSection()
    servos: ServosSection = ServosSection()

    def for_board(self) -> bytes:
        """The contents of the board's hanoi.json. Refuses LEDs that would be too dim to see."""
        self.leds.check_can_be_sent(self.puzzle.disks)
        now_s = int(time.time())
        clock, numbers = self.clock.for_board(now_s)
        settings = self.model_dump() | {"clock": clock, "written": {"unix_s": now_s} | numbers}
        return json.dumps(settings, separators=(",", ":")).encode()

    def with_zone(self, name: str | None) -> Self:
        """A copy with this time zone filled in, unless the config already names a zone."""
        sections = dict(self) | {"clock": self.clock.with_zone(name)}
        return self.model_construct(self.model_fields_set, **sections)

    def unused_key_notes(self) -> list[str]:
        """A sentence for each key that is set, but does nothing with these LEDs."""
        mute = not has_words(self.leds.picture_width, self.leds.height)
        return self.leds.unused_key_notes() + [
            f"words.{name} does nothing without a matrix of at least 8 across and 5 down"
            for name in self.words.changed_keys()
            if mute
        ]

    def pin_users(self) -> dict[int, str]:
        """For each pin in use, the config key that assigns it, such as "leds.pins"."""
        users: dict[int, str] = {}
        for key, pins in (
            ("leds.pins", self.leds.used_pins),
            ("buttons.pins", self.buttons.pins),
            ("servos.pins", self.servos.used_pins),
            ("sound.pin", [] if self.sound.pin is None else [self.sound.pin]),
            ("clock.rtc_pins", self.clock.rtc_pins or []),
            *((key, [pin]) for key, pin in self._arm_inputs().items()),
            ("servos.power_pin", [] if self.servos.power_pin is None else [self.servos.power_pin]),
        ):
            for pin in pins:
                if pin in users:
                    raise ValueError(f"{key}: GP{pin} is already in {users[pin]}. Use a free pin")
                users[pin] = key
        return users

    @model_validator(mode="after")
    def _leds_can_be_lit(self) -> Self:
        self.leds.check_limit_covers_darkness(self.puzzle.disks)
        return self

    @model_validator(mode="after")
    def _menu_fits_the_leds(self) -> Self:
        if self.puzzle.menu_disks and self.puzzle.menu_disks[1] > self.leds.height:
            fitting = [min(disks, self.leds.height) for disks in self.puzzle.menu_disks]
            raise SettingError(
                f"puzzle.menu_disks goes up to {self.puzzle.menu_disks[1]}, but these LEDs have "
                f"rows for only {self.leds.height} disks.",
                Change("puzzle.menu_disks", str(fitting)),
            )
        return self

    @model_validator(mode="after")
    def _pins_are_free(self) -> Self:
        users = self.pin_users()
        # The default of servos.power_pin is filled in here, since it depends on which pins are
        # free.
        object.__setattr__(self, "servos", self.servos.with_power_pin(taken=users))
        return self

    @model_validator(mode="after")
    def _tones_leave_the_servos_alone(self) -> Self:
        buzzer = self.sound.pin
        for servo in self.servos.used_pins:
            if buzzer is not None and pwm_slice(buzzer) == pwm_slice(servo):
                first = pwm_slice(servo) * 2
                raise ValueError(
                    f"sound.pin: GP{buzzer} shares a PWM frequency with the servo on GP{servo}, "
                    f"so a tone would move it. Use a pin other than {first}, {first + 1}, "
                    f"{first + 16} and {first + 17}"
                )
        return self

    @model_validator(mode="after")
    def _arm_can_do_it(self) -> Self:
        if self.servos.kind != "arm":
            for key in self._arm_inputs():
                raise ValueError(f'{key} does nothing without servos.kind = "arm". Remove it')
            return self
        if not self.buttons.pins and self.buttons.stop_pin is None:
            raise ValueError(
                "An arm needs a button to stop it. Set buttons.stop_pin or buttons.pins"
            )
        if self.puzzle.mode == "clock":
            raise ValueError("puzzle.mode cannot be clock with an arm. Use show or play")
        most_disks = len(self.servos.levels_us) or MOST_ARM_DISKS
        if self.puzzle.disks > most_disks:
            raise SettingError(
                f"puzzle.disks must be 1 to {most_disks} for this arm.",
                Run("calibrate", "Lower it, or delete the calibration and {}.")
                if self.servos.levels_us
                else Change("puzzle.disks", str(most_disks)),
                field="puzzle.disks",
            )
        return self

    def _arm_inputs(self) -> dict[str, int]:
        pins = {
            "buttons.stop_pin": self.buttons.stop_pin,
            "buttons.staff_pin": self.buttons.staff_pin,
        }
        return {key: pin for key, pin in pins.items() if pin is not None}

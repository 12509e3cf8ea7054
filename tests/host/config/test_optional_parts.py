import re
from pathlib import Path

import pytest

from hanoi.config.file import parse
from hanoi.errors import InputError


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sound.pin = 2", "sound.pin: GP2 is already in leds.pins"),
        ("sound.pin = 17\nservos.kind = 'pointer'", "other than 0, 1, 16 and 17"),
        ("sound.pin = 5\nservos.kind = 'arm'", "with the servo on GP20"),
        ("clock.rtc_pins = [8]", "clock.rtc_pins must be a list of 2, each a whole number"),
        ("clock.rtc_pins = [8, 8]", "GP8 is already in clock.rtc_pins"),
    ],
)
def test_a_pin_that_cannot_work_is_refused(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse(text, Path("hanoi.toml"))

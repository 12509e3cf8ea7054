"""Realistic faults in the parts of the firmware that need the chip, and shorts on its pins.

Each has the check that must find it, and the stage that is to be blamed. `make mutants` tries them
all, and tests/chip/test_planted_faults.py a sample.
"""

from support.planting import Fault

SOUND = {"sound": {"pin": 15}}
POINTER = {"servos": {"kind": "pointer"}}
SLOW_POINTER = POINTER | {"puzzle": {"move_ms": 8000}}  # so that no real move is seen
CLOCK = {"puzzle": {"mode": "clock", "disks": 64}}
MATRIX = {"leds": {"layout": "matrix", "width": 16, "height": 8}}
STRIPS, WAVEFORM = "drivers/strips.py", "drivers/waveform.py"
PULSES, BUZZER = "drivers/pulses.py", "drivers/buzzer.py"
FRAME = "device.frame(ticks_ms())"
CLOCK_STEP = "super().advance(elapsed_ms + paid_ms)"

FAULTS = {
    # The LEDs' driver
    "pins reversed": ("pins", Fault(STRIPS, "enumerate(pins)", "enumerate(list(reversed(pins)))")),
    "B and C swapped, while dark": (
        "pins",
        Fault(STRIPS, "enumerate(pins)", "enumerate([pins[0], pins[2], pins[1]])", {}, ("off",)),
    ),
    "a dead strip": ("pins", Fault(STRIPS, "shifter.active(1)", "shifter.active(index != 1)")),
    "a short frame": ("pins", Fault(STRIPS, "count=len(wire)", "count=len(wire) - 3", MATRIX)),
    "a long frame": ("pins", Fault(STRIPS, "count=len(wire)", "count=len(wire) + 3")),
    "DMA repeats one byte": (
        "pins",
        Fault(
            STRIPS,
            "size=0,\n                inc_w",
            "size=0, inc_read=False,\n                inc_w",
        ),
    ),
    "the wrong pin": (
        "pins",
        Fault(STRIPS, "Pin(number, Pin.OUT", "Pin(number + 4, Pin.OUT", MATRIX),
    ),
    "no wait for the latch": (
        "pins",
        Fault(STRIPS, "return not 0 <= ticks_diff", "return True or ticks_diff", MATRIX),
    ),
    "PIO at 4 MHz": ("pins", Fault(WAVEFORM, "11_900_000", "4_000_000")),
    "PIO 12% fast": ("pins", Fault(WAVEFORM, "11_900_000", "13_300_000")),
    "a 1 that is too short": (
        "pins",
        Fault(WAVEFORM, 'jmp("bit").side(1).delay(3)', 'jmp("bit").side(1).delay(1)'),
    ),
    "bits inverted": ("pins", Fault(WAVEFORM, "jmp(not_x,", "jmp(x_dec,")),
    "the lowest bit first": ("pins", Fault(WAVEFORM, "SHIFT_LEFT", "SHIFT_RIGHT")),
    "seven bits a byte": ("pins", Fault(WAVEFORM, "pull_thresh=8", "pull_thresh=7")),
    # Wiring
    "a strip's pin on ground": ("pins", Fault(wiring=lambda pads: pads.short_to_ground(3))),
    "two strips' pins joined": ("pins", Fault(wiring=lambda pads: pads.short_together(3, 4))),
    "the same, where high wins": (
        "pins",
        Fault(wiring=lambda pads: pads.short_together(2, 3, high_wins=True)),
    ),
    "a strip's pin on a button's": (
        "pins",
        Fault(
            config={"buttons": {"pins": [5, 6, 7]}}, wiring=lambda pads: pads.short_together(4, 5)
        ),
    ),
    "the pointer's pin on ground": (
        "pins",
        Fault(config=POINTER, wiring=lambda pads: pads.short_to_ground(16)),
    ),
    # Servos and the buzzer
    "pulses 3% long": ("pins", Fault(PULSES, "width_us * 1000", "width_us * 1030", POINTER)),
    "pulses at 100 Hz": ("pins", Fault(PULSES, "const(50)", "const(100)", POINTER)),
    "a limp servo gets pulses": (
        "pins",
        Fault(PULSES, "duty_ns=0", "duty_ns=1_500_000", POINTER, ("pause",)),
    ),
    "the buzzer's driver never stops": (
        "pins",
        Fault(BUZZER, "self._duty if pitch_hz else 0", "self._duty", SOUND),
    ),
    "the buzzer starts on": (
        "pins",
        Fault(BUZZER, "duty_u16=0", "duty_u16=_HALF", SOUND, ("pause",)),
    ),
    "the buzzer has one pitch": ("pins", Fault(BUZZER, "self._pwm.freq(pitch_hz)", "pass", SOUND)),
    "notes never end": ("sound", Fault("sound.py", "self._played_ms += elapsed_ms", "pass", SOUND)),
    "every disk has one note": ("sound", Fault("sound.py", "[disk_of(value)]", "[0]", SOUND)),
    "sound hears no events": (
        "sound",
        Fault("device.py", "director.events.listeners.append(self._sound)", "pass", SOUND),
    ),
    "mute is ignored": (
        "sound",
        Fault("device.py", "dark or parts.preferences.muted", "dark", SOUND, ("mute",)),
    ),
    "tunes skip notes": (
        "sound",
        Fault("sound.py", "self._played_ms -= tune[self._at + 1]", "pass", SOUND),
    ),
    "the pointer is too fast": (
        "pointer",
        Fault("motion/axis.py", "distance_us * 1500", "distance_us * 1000", SLOW_POINTER),
    ),
    "the pointer never goes limp": (
        "pointer",
        Fault("motion/axis.py", "(self._servo, 0)", "(self._servo, self.width_us)", SLOW_POINTER),
    ),
    "the pointer goes backwards": (
        "pointer",
        Fault("motion/pointer.py", "progress < LIFTED", "progress >= LIFTED", POINTER),
    ),
    "the pointer is mirrored": (
        "pointer",
        Fault("motion/pointer.py", "(1, 5, 9)", "(9, 5, 1)", POINTER),
    ),
    "the pointer skips the source": (
        "pointer",
        Fault("motion/pointer.py", "progress < LIFTED", "progress < 0", POINTER),
    ),
    # Time
    "the loop's time is doubled": (
        "time",
        Fault("runtime.py", FRAME, "device.frame(ticks_ms() * 2 & 0x3FFFFFFF)"),
    ),
    "the loop's time is a fifth": (
        "time",
        Fault("runtime.py", FRAME, "device.frame(device.last_frame_ms + 3)"),
    ),
    "20 frames a second": ("time", Fault("drivers/ticker.py", "period=1,", "period=3,")),
    "the director's time is halved": (
        "time",
        Fault("device.py", "director.advance(elapsed_ms)", "director.advance(elapsed_ms // 2)"),
    ),
    "the celebration lasts one move": (
        "time",
        Fault("modes/show.py", ">= CELEBRATION_MS", ">= self.move_ms"),
    ),
    "the clock counts double": (
        "event",
        Fault("modes/clock.py", CLOCK_STEP, "super().advance(2 * elapsed_ms)"),
    ),
    "the clock counts half": (
        "event",
        Fault("modes/clock.py", CLOCK_STEP, "super().advance(elapsed_ms // 2)"),
    ),
    "the clock stands still": ("event", Fault("modes/clock.py", CLOCK_STEP, "pass", CLOCK)),
    "a hidden clock stands still": (
        "time",
        Fault(
            "core/director.py",
            "if mode is not self.current:\n                mode.advance",
            "if False:\n                mode.advance",
            CLOCK,
            ("play",),
        ),
    ),
    "the clock on view counts twice": (
        "event",
        Fault(
            "core/director.py",
            "if mode is not self.current:\n                mode.advance",
            "if True:\n                mode.advance",
            CLOCK,
        ),
    ),
    "a disk flies from the wrong peg": (
        "picture",
        Fault(
            "lights/towers.py",
            "x, y = self.seat_x(disk, source)",
            "x, y = self.seat_x(disk, 3 - source - target)",
        ),
    ),
    # Only `flash` finds these, apart from the first.
    "the watchdog is off": (
        "watchdog",
        Fault("drivers/watchdog.py", "_watchdog = WDT(timeout=_TIMEOUT_MS)", "pass"),
    ),
    "the watchdog is never fed": ("watchdog", Fault("runtime.py", "watchdog.feed()", "pass")),
    "feeding does nothing": ("watchdog", Fault("drivers/watchdog.py", "_watchdog.feed()", "pass")),
    "the loop never saves": (
        "saving",
        Fault("device.py", "if self.saver.due(elapsed_ms):", "if False:"),
    ),
    "files are written empty": ("saving", Fault("drivers/files.py", "file.write(data)", "pass")),
    "files lose their last byte": (
        "saving",
        Fault("drivers/files.py", "file.write(data)", "file.write(data[:-1])"),
    ),
    "files are appended to": ("saving", Fault("drivers/files.py", '"wb"', '"ab"')),
    "the older record is restored": (
        "saving",
        Fault("saving/slots.py", "sequence > newest", "sequence < newest"),
    ),
    "a restart numbers its records from 1": (
        "saving",
        Fault("saving/slots.py", "= newest.sequence, newest.body", "= 0, newest.body"),
    ),
    "the show is not restored": (
        "saving",
        Fault("modes/show.py", "        if data:\n", "        if False:\n"),
    ),
    "the count is not restored": (
        "saving",
        Fault("core/table.py", "self._solver.seek(bytearray(made))", "pass"),
    ),
    "the clock is not saved": (
        "saving",
        Fault(
            "modes/clock.py",
            'if not self._started():\n            return b""',
            'if True:\n            return b""',
            CLOCK,
        ),
    ),
}


def check_for(name):
    """The command that is to find this fault."""
    stage, _ = FAULTS[name]
    return (
        "flash" if stage in ("saving", "watchdog") and name != "the watchdog is off" else "verify"
    )

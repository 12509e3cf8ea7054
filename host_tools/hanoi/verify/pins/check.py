"""Has the board capture its pins, and decides what a fault in the capture means."""

from hanoi.errors import HanoiError, Run
from hanoi.protocol.capture import (
    BitTiming,
    CaptureFailure,
    CaptureReader,
    DecodedFrame,
    IdleLevel,
    PwmTrace,
)
from hanoi.protocol.exchange import Exchange, Settings
from hanoi.verify.pins.faults import PinFault, PinUses
from hanoi.verify.pins.leds import WireCapture, judge_wire
from hanoi.verify.pins.pwm import is_too_faint, judge_pwm
from hanoi.verify.pixels import Wiring
from hanoi.verify.verdict import Coverage, WrongBoardError

_POLL_S = 0.08
_NEXT_NOTE_S = 1.2  # a little more than a move at the usual pace
_LONGEST_POLL_S = 3
_LONGEST_CAPTURE_S = 40


class CaptureError(HanoiError):
    """The capture itself has failed, so nothing can be said of the pins."""


class PinCheck:
    """The board captures in the background. Call `update` now and then, and `finish` at the end.

    Both raise WrongBoardError for a fault at a pin, and CaptureError if the capture itself fails.
    """

    def __init__(self, exchange: Exchange, config: Settings, coverage: Coverage) -> None:
        self._exchange = exchange
        self._coverage = coverage
        self.uses = PinUses(config)
        wiring = Wiring(config["leds"])
        self._lengths = [leds * len(wiring.order) for leds in wiring.lengths]
        self._has_heard_a_note = False
        self._start()

    def update(self) -> None:
        if self._reader and (fault := self._read()):
            self._confirm(fault)

    def finish(self, buzzer_sounds: bool = False) -> None:
        """Wait until each pin has been captured.

        A note is short, and a busy board may miss it. So if `buzzer_sounds`, wait for the next.
        """
        if not self._reader:
            self._coverage.skip("pins", "the pins, since a virtual board has none")
            return
        if fault := self._read_to_the_end():
            self._confirm(fault)
        until_s = self._exchange.link.now_s() + _NEXT_NOTE_S
        while (
            buzzer_sounds and not self._has_heard_a_note and self._exchange.link.now_s() < until_s
        ):
            self._exchange.listen(_NEXT_NOTE_S / 4)
            self.update()
        for pin in *self.uses.servo_pins, self.uses.buzzer_pin:
            if pin is not None and pin not in self._coverage.pins:
                why = (
                    "was too quiet"
                    if pin == self.uses.buzzer_pin and self._has_heard_a_note
                    else "stayed off"
                )
                self._coverage.skip(f"GP{pin}", f"the signal at {self.uses.name(pin)}, which {why}")

    def _start(self) -> None:
        has_pins = self._exchange.ask("capture on")["pins"] == "yes"
        self._reader = CaptureReader(self._exchange) if has_pins else None
        self._wires: list[WireCapture] = []

    def _confirm(self, fault: PinFault) -> None:
        """Raise the error for this fault. A fault on an LED pin must first appear in a second
        capture, because LED data is so fast that electrical noise could spoil a single capture.
        """
        if fault.pin in self.uses.led_pins:
            self._start()
            again = self._read_to_the_end()
            if again is None:
                raise CaptureError(
                    f"Two captures of the pins disagree. In the first, {fault.reason}. "
                    "Look for a loose wire, and try again."
                )
            fault = again
        raise WrongBoardError("pins", fault.reason, fault.expected, fault.got, fault.advice)

    def _read_to_the_end(self) -> PinFault | None:
        assert self._reader
        link, poll_s = self._exchange.link, _POLL_S
        deadline_s = link.now_s() + max(_LONGEST_CAPTURE_S, self._exchange.timeout_s)
        while not (fault := self._read()) and not self._reader.is_complete:
            if link.now_s() > deadline_s:
                raise _capture_failed("it never ended")
            self._exchange.listen(poll_s)
            # Poll less and less often. A board with a very fast show has little spare time, and
            # answering each request delays the capture.
            poll_s = min(1.5 * poll_s, _LONGEST_POLL_S)
        return fault

    def _read(self) -> PinFault | None:
        assert self._reader
        for record in self._reader.read():
            fault = None
            match record:
                case IdleLevel():
                    self._wires.append(WireCapture(record.pin, record.is_low))
                case DecodedFrame():
                    self._wires[-1].frames[record.pin] = record
                case BitTiming():
                    self._wires[-1].timing = record.trace
                    if len(self._wires) == len(self._lengths):
                        fault = self._judge_wires()
                case PwmTrace():
                    fault = self._judge_pwm(record)
                case CaptureFailure():
                    raise _capture_failed(record.reason)
            if fault:
                return fault
        return None

    def _judge_pwm(self, seen: PwmTrace) -> PinFault | None:
        self._has_heard_a_note |= seen.pin == self.uses.buzzer_pin and seen.highest > 0
        if is_too_faint(seen, self.uses):
            return None
        fault = judge_pwm(seen, self.uses)
        if seen.highest and not fault:
            self._coverage.pins.add(seen.pin)
            self._coverage.unchecked.pop(f"GP{seen.pin}", None)
        return fault

    def _judge_wires(self) -> PinFault | None:
        faults = [
            fault for wire in self._wires if (fault := judge_wire(wire, self._lengths, self.uses))
        ]
        # The firmware treats all wires alike. So if just two wires have faults, and their pins are
        # next to each other, they are probably shorted together.
        if len(faults) == 2 and all(fault.may_be_a_short for fault in faults):
            first, second = (fault.pin for fault in faults)
            if abs(first - second) == 1:
                return self.uses.short_between(first, second)
        if faults:
            return faults[0]
        if not all(wire.timing and wire.timing.cycles_s() for wire in self._wires):
            raise _capture_failed("it has no timing of the LEDs' bits")
        self._coverage.pins.update(self.uses.led_pins)
        return None


def _capture_failed(reason: str) -> CaptureError:
    return CaptureError(
        f"The board could not capture its pins ({reason}), so there is no verdict.",
        Run("doctor", "Try again, or {}."),
    )

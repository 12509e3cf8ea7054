"""Failures that leave no verdict. Each message names the cause and the next step."""


class HanoiError(Exception):
    """Shown without a traceback; the exit status is 2."""


class InputError(HanoiError):
    """An argument or a file cannot be used."""


class LinkError(HanoiError):
    """There is no board, or no reliable link to it."""


class FirmwareStoppedError(LinkError):
    """MicroPython answers, but the firmware is not running."""


class GapError(LinkError):
    """Some of what the board did could not be seen, so it cannot be called right."""


class RefusedError(HanoiError):
    """The board understood a command and would not carry it out."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"The board refused: {reason}.")
        self.reason = reason

"""Commands for living with the board: how it looks and sounds, and when it rests."""

from ...core import RefusalError
from ..arguments import Request, choice, number, optional
from .registry import command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..parts import Parts


@command("brightness", "PERCENT", "1 to 100", number("PERCENT", 1, 100))
def _brightness(parts: "Parts", percent: int) -> None:
    parts.display.set_brightness(percent)
    parts.saver.save_soon()


@command("palette", "NAME", "colour the disks; info has the names", lambda line: line.take("NAME"))
def _palette(parts: "Parts", word: str) -> None:
    names = sorted(parts.display.palettes)
    parts.display.set_palette(names[choice("NAME", names)(Request([word], None))])
    parts.saver.save_soon()


@command("mute", "[on|off]", "silence the buzzer", optional(choice("mute", ("on", "off"))))
def _mute(parts: "Parts", off: int | None) -> None:
    if parts.settings["sound"]["pin"] is None:
        raise RefusalError("no buzzer is configured; set sound.pin in hanoi.toml")
    parts.preferences.muted = not off
    parts.saver.save_soon()


@command("sleep", "", "go dark until a press")
def _sleep(parts: "Parts") -> None:
    parts.sleep.rest(False)
    parts.saver.save_soon()


@command("off", "", "go dark until on, even after a restart")
def _off(parts: "Parts") -> None:
    parts.sleep.rest(True)
    parts.saver.save_soon()


@command("on", "", "wake up")
def _on(parts: "Parts") -> None:
    parts.sleep.wake()
    parts.saver.save_soon()

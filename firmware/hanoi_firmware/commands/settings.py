"""Commands that set the brightness, the colours and the sound, and turn the board off and on."""

from ..core import RefusalError
from .arguments import Request, choice, number, optional
from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..parts import Parts

topic = Topic()


@topic.command("brightness", number("PERCENT", 1, 100))
def _brightness(parts: "Parts", percent: int) -> None:
    parts.display.set_brightness(percent)
    parts.saver.save_soon()


@topic.command("palette", lambda line: line.take("NAME"))
def _palette(parts: "Parts", word: str) -> None:
    names = sorted(parts.display.palettes)
    parts.display.set_palette(names[choice("NAME", names)(Request([word]))])
    parts.saver.save_soon()


@topic.command("mute", optional(choice("mute", ("on", "off"))))
def _mute(parts: "Parts", off: int | None) -> None:
    if parts.settings["sound"]["pin"] is None:
        raise RefusalError("no buzzer is configured; set sound.pin in hanoi.toml")
    parts.preferences.muted = not off
    parts.saver.save_soon()


@topic.command("sleep")
def _sleep(parts: "Parts") -> None:
    parts.sleep.rest(False)
    parts.saver.save_soon()


@topic.command("off")
def _off(parts: "Parts") -> None:
    parts.sleep.rest(True)
    parts.saver.save_soon()


@topic.command("on")
def _on(parts: "Parts") -> None:
    parts.sleep.wake()
    parts.saver.save_soon()

"""The full-screen remote control. It holds no state of its own: it shows the board's."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input, Static

from hanoi.board.client import View
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import MAX_DISKS, PEGS, read_count
from hanoi.views import leds, words
from hanoi.views.source import Source

_PACES_MS = (1, 2, 5, 10, 20, 50, 100, 200, 350, 500, 750, 1000, 2000, 5000, 10_000, 60_000)
_SEEK_STEPS = 32
# Each control's keys, its action, and how the help lines name it.
_CONTROLS = [
    ("space", "pause_or_run", "space pause"),
    ("left", "send('back')", "← back"),
    ("right", "send('step')", "→ step"),
    ("minus", "pace(1)", "- slower"),
    ("plus,equals_sign", "pace(-1)", "+ faster"),
    ("down", "disks(-1)", "↓ fewer"),
    ("up", "disks(1)", "↑ more"),
    ("g", "ask_move", "g go to"),
    ("left_square_bracket,pageup", "seek_by(-1)", "\\[ seek"),
    ("right_square_bracket,pagedown", "seek_by(1)", "]"),
    ("p", "play_or_leave", "p play/leave"),
    ("a,1", "send('press A')", "a"),
    ("b,2", "send('press B')", "b"),
    ("c,3", "send('press C')", "c pegs"),
    ("u", "send('undo')", "u undo"),
    ("h", "send('hint')", "h hint"),
    ("d", "send('deal')", "d deal"),
    ("s", "send('stop')", "s stop"),
    ("q", "quit", "q quit"),
    ("home", f"seek_by(-{_SEEK_STEPS})", ""),
    ("end", f"seek_by({_SEEK_STEPS})", ""),
    ("escape", "close_question", ""),
    ("ctrl+c", "quit", ""),
]


class Lights(Widget):
    """A click on a tower is a press of its button."""

    def __init__(self, on_peg: Callable[[str], None]) -> None:
        super().__init__()
        self.view: View | None = None
        self._on_peg = on_peg
        self._drawn_width = 1

    def render(self) -> Text:
        if self.view is None:
            return Text()
        image = leds.as_image(self.view.pixels, self.view.width, self.view.height)
        text = leds.as_text(image, *self.size)
        self._drawn_width = len(text.plain.partition("\n")[0])
        return text

    def on_click(self, click: events.Click) -> None:
        third = (click.x - (self.size.width - self._drawn_width) // 2) * 3 // self._drawn_width
        if 0 <= third < 3:
            self._on_peg(PEGS[third])


class SeekBar(Widget):
    def __init__(self, on_seek: Callable[[int, int], None]) -> None:
        super().__init__()
        self.made, self.total = 0, 1
        self._on_seek = on_seek

    def render(self) -> Text:
        last = self.size.width - 1
        knob = (2 * last * self.made + self.total) // (2 * self.total)
        return Text.assemble(("━" * knob + "●", "cyan"), ("─" * (last - knob), "bright_black"))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self._seek_to(event.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._seek_to(event.x)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def _seek_to(self, x: int) -> None:
        last = max(self.size.width - 1, 1)
        self._on_seek(min(max(x, 0), last), last)


class WatchApp(App[None]):
    CSS = """
    Screen { background: black; overflow: hidden hidden; }
    Lights { height: 1fr; content-align: center middle; }
    SeekBar, Input, Input:focus { height: 1; border: none; padding: 0; }
    Input { display: none; }
    #facts { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }
    #message { height: auto; min-height: 1; max-height: 2; color: yellow; }
    #keys { height: 2; link-style: none; link-color: ansi_bright_cyan; }
    """
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    # g takes effect before the next key is read, or quickly typed digits would press pegs.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=keys == "g") for keys, action, _ in _CONTROLS
    ]

    def __init__(self, source: Source) -> None:
        super().__init__()
        self._source = source
        self._shown: object = None
        self._lights = Lights(lambda peg: source.send(f"press {peg}"))
        self._bar = SeekBar(self._seek_to_fraction)
        self._facts = Static(id="facts", markup=False)
        self._message = Static(id="message", markup=False)
        self._question = Input(placeholder="Go to move, like 49 or 2^63. Enter goes, Esc cancels.")

    @property
    def _status(self) -> Status:
        assert self._source.view is not None
        return self._source.view.status

    def compose(self) -> ComposeResult:
        links = [f'[@click="app.{action}"]{label}[/]' for _, action, label in _CONTROLS if label]
        keys = Static("  ".join(links[:8]) + "\n" + "  ".join(links[8:]), id="keys")
        yield from (self._lights, self._facts, self._bar, self._message, self._question, keys)

    def on_mount(self) -> None:
        self._show()
        self.set_interval(1 / 30, self._show)

    def _show(self) -> None:
        source, status = self._source, self._status
        if self._shown == (latest := (source.view, source.message, source.connected)):
            return
        self._shown = latest
        self._lights.view = source.view
        self._bar.made = status.move
        self._bar.total = max(self._bar.made + status.left, 1)
        facts = words.summary(status)
        if status.mode != "play":
            facts.insert(2, f"Binary {words.in_binary(status.move, status.disks)}")
        if status.servos:
            facts.append(words.servo_summary(status))
        self._facts.update("\n".join([*facts, source.verdict()]))
        self._message.update(("" if source.connected else "Reconnecting. ") + source.message)
        self._lights.refresh()
        self._bar.refresh()

    def action_send(self, command: str) -> None:
        self._source.send(command)

    def action_pause_or_run(self) -> None:
        self._source.send("pause" if self._status.state == "running" else "run")

    def action_play_or_leave(self) -> None:
        home = self._status.home
        leave = "run" if home == "play" else f"mode {home}"
        play = "play" if self._status.has_arm else f"play {self._status.disks}"
        self._source.send(leave if self._status.mode == "play" else play)

    def action_pace(self, direction: int) -> None:
        if now_ms := self._status.move_ms:
            beyond = [pace for pace in _PACES_MS[::direction] if (pace - now_ms) * direction > 0]
            self._source.send(f"pace {beyond[0] if beyond else now_ms}")

    def action_disks(self, change: int) -> None:
        disks = min(max(self._status.disks + change, 1), MAX_DISKS)
        self._source.send(f"{'play' if self._status.mode == 'play' else 'new'} {disks}")

    def action_seek_by(self, steps: int) -> None:
        made, total = self._bar.made, self._bar.total
        self._seek(min(max(made + steps * (total // _SEEK_STEPS + 1), 0), total))

    def action_ask_move(self) -> None:
        self._question.display = True
        self.set_focus(self._question)

    def action_close_question(self) -> None:
        self._question.clear()
        self._question.display = False
        self.set_focus(None)

    def on_input_submitted(self, answer: Input.Submitted) -> None:
        self.action_close_question()
        try:
            self._seek(read_count(answer.value))
        except ValueError as error:
            self._source.message = str(error)

    def _seek_to_fraction(self, part: int, whole: int) -> None:
        self._seek((2 * self._bar.total * part + whole) // (2 * whole))

    def _seek(self, made: int) -> None:
        if self._status.mode == "play":
            self._source.message = "Leave the game first, with p."
        elif made > self._bar.total:
            self._source.message = f"The last move is {self._bar.total:,}."
        else:
            self._source.send(f"seek {made}")

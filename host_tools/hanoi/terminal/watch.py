"""The full-screen remote control. It holds no state of its own: it shows the board's."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from hanoi.board import wording
from hanoi.board.client import View
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import MAX_DISKS, read_count
from hanoi.puzzle.wording import in_binary
from hanoi.terminal.recorder import Recorder
from hanoi.terminal.source import Source
from hanoi.terminal.widgets import Lights, SeekBar
from hanoi.verify import verdicts
from hanoi_firmware.defaults import MENU_DISKS

_PACES_MS = (1, 2, 5, 10, 20, 50, 100, 200, 350, 500, 750, 1000, 2000, 5000, 10_000, 60_000)
_BRIGHTNESSES = (1, 2, 5, 10, 15, 20, 30, 40, 50, 60, 80, 100)
_SEEK_STEPS = 32
# The help lines. Each control has its keys, its action, and its label if it has one.
_CONTROLS = [
    [
        ("space", "pause_or_run", "space pause"),
        ("left", "send('back')", "← back"),
        ("right", "send('step')", "→ step"),
        ("minus", "pace(1)", "- slower"),
        ("plus,equals_sign", "pace(-1)", "+ faster"),
        ("down", "disks(-1)", "↓ fewer"),
        ("up", "disks(1)", "↑ more"),
        ("g", "ask_move", "g go to"),
    ],
    [
        ("left_square_bracket,pageup", "seek_by(-1)", "\\[ seek"),
        ("right_square_bracket,pagedown", "seek_by(1)", "]"),
        ("home", f"seek_by(-{_SEEK_STEPS})", ""),
        ("end", f"seek_by({_SEEK_STEPS})", ""),
        ("p", "play_or_leave", "p play/leave"),
        ("a,1", "send('press A')", "a"),
        ("b,2", "send('press B')", "b"),
        ("c,3", "send('press C')", "c pegs"),
        ("u", "send('undo')", "u undo"),
        ("h", "send('hint')", "h hint"),
        ("d", "deal", "d deal"),
        ("s", "send('stop')", "s stop"),
        ("q", "leave_watch", "q quit"),
        ("ctrl+c", "quit", ""),
        ("escape", "close_question", ""),
    ],
    [
        ("less_than_sign,comma", "brightness(-1)", "< dimmer"),
        ("greater_than_sign,full_stop", "brightness(1)", "> brighter"),
        ("k", "next_palette", "k colours"),
        ("m", "mute", "m mute"),
        ("o", "off_or_on", "o off/on"),
        ("n", "numbers", "n numbers"),
        ("r", "record", "r record"),
    ],
]


def _next_beyond(now: int, steps: tuple[int, ...], direction: int) -> int:
    return next((step for step in steps[::direction] if (step - now) * direction > 0), now)


class WatchApp(App[None]):
    CSS = """
    Screen { background: black; overflow: hidden hidden; }
    Lights { height: 1fr; content-align: left middle; }
    SeekBar, Input, Input:focus { height: 1; border: none; padding: 0; }
    Input { display: none; }
    #facts { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }
    #message { height: auto; min-height: 1; max-height: 2; color: yellow; }
    #keys { height: 3; text-wrap: nowrap; link-style: none; link-color: ansi_bright_cyan; }
    """
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    # g takes effect before the next key is read, or quickly typed digits would press pegs.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=keys == "g")
        for line in _CONTROLS
        for keys, action, _ in line
    ]

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.recorder = Recorder(self._say)
        self._source = source
        self._shown: object = None
        self._if_confirmed: Callable[[], None] | None = None
        self._lights = Lights(source, lambda peg: self.action_send(f"press {peg}"))
        self._bar = SeekBar(self._seek_to_fraction)
        self._facts = Static(id="facts", markup=False)
        self._message = Static(id="message")
        self._question = Input(placeholder="Go to move, like 49 or 2^63. Enter goes, Esc cancels.")

    @property
    def _view(self) -> View:
        assert self._source.view is not None
        return self._source.view

    @property
    def _status(self) -> Status:
        return self._view.status

    def compose(self) -> ComposeResult:
        lines = [
            "  ".join(f'[@click="app.{action}"]{label}[/]' for _, action, label in line if label)
            for line in _CONTROLS
        ]
        keys = Static("\n".join(lines), id="keys")
        yield from (self._lights, self._facts, self._bar, self._message, self._question, keys)

    def on_mount(self) -> None:
        self._show()
        self.set_interval(1 / 30, self._show)

    def _show(self) -> None:
        source, status = self._source, self._status
        self.recorder.see(self._view)
        if not status.game_in_progress:
            self._if_confirmed = None
        if self._shown == (latest := (source.view, self._notice())):
            return
        self._shown = latest
        self._bar.made = status.move
        self._bar.total = max(self._bar.made + status.left, 1)
        facts = wording.summary(status)
        if status.mode != "play":
            facts.insert(2, f"Binary {in_binary(status.move, status.disks)}")
        if status.servos:
            facts.append(wording.servo_summary(status))
        self._facts.update(
            "\n".join([*facts, wording.settings_summary(status), verdicts.running(source.onlooker)])
        )
        self._message.update(self._notice())
        self._lights.refresh()
        self._bar.refresh()

    def _notice(self) -> Content:
        source, recording = self._source, self.recorder.recording
        if self._if_confirmed:
            return Content.from_markup(
                '[reverse]That ends this game. [@click="app.confirm"]Press y to go ahead[/], '
                "or any other key to play on.[/]"
            )
        notices = [
            "" if source.connected else "Reconnecting.",
            f"● Recording, {recording.length_s:.0f} s; r stops." if recording else "",
            f"{wording.DARK[self._status.power]} Press o."
            if self._status.power in wording.DARK
            else "",
            source.message,
        ]
        return Content(" ".join(filter(None, notices)))

    def _say(self, message: str) -> None:
        self._source.message = message

    # Whatever would end a game in progress waits for a y.

    def _end_game_by(self, action: Callable[[], None]) -> None:
        if self._status.game_in_progress:
            self._if_confirmed = action
        else:
            action()

    def _end_game_with(self, command: str) -> None:
        self._end_game_by(lambda: self.action_send(command))

    def on_key(self, event: events.Key) -> None:
        if self._if_confirmed and event.key.lower() == "y":
            self.action_confirm()
        elif self._if_confirmed and event.key not in ("s", "ctrl+c"):  # a stop must never wait
            self._if_confirmed = None
            event.prevent_default()

    def action_confirm(self) -> None:
        if self._if_confirmed:
            self._if_confirmed()

    def action_leave_watch(self) -> None:
        self._end_game_by(self.exit)

    def action_deal(self) -> None:
        self._end_game_with("deal")

    def action_play_or_leave(self) -> None:
        status = self._status
        if status.mode == "play":
            self._end_game_with("leave")
        elif status.has_arm or status.disks > MENU_DISKS:
            self.action_send("play")
        else:
            self.action_send(f"play {status.disks}")

    def action_disks(self, change: int) -> None:
        disks = min(max(self._status.disks + change, 1), MAX_DISKS)
        self._end_game_with(f"{'play' if self._status.mode == 'play' else 'new'} {disks}")

    # Steering

    def action_send(self, command: str) -> None:
        self._if_confirmed = None
        self._source.send(command)

    def action_pause_or_run(self) -> None:
        going = self._status.state in ("running", "playing", "finishing")
        self.action_send("pause" if going else "run")

    def action_pace(self, direction: int) -> None:
        if now_ms := self._status.move_ms:
            self.action_send(f"pace {_next_beyond(now_ms, _PACES_MS, direction)}")

    def action_seek_by(self, steps: int) -> None:
        made, total = self._bar.made, self._bar.total
        self._seek(min(max(made + steps * (total // _SEEK_STEPS + 1), 0), total))

    def action_ask_move(self) -> None:
        self._if_confirmed = None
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
            self._say(str(error))

    def _seek_to_fraction(self, part: int, whole: int) -> None:
        self._seek((2 * self._bar.total * part + whole) // (2 * whole))

    def _seek(self, made: int) -> None:
        if self._status.mode == "play":
            self._say("Leave the game first, with p.")
        elif made > self._bar.total:
            self._say(f"The last move is {self._bar.total:,}.")
        else:
            self.action_send(f"seek {made}")

    # Looks and sounds.

    def action_brightness(self, direction: int) -> None:
        now = self._status.brightness
        self.action_send(f"brightness {_next_beyond(now, _BRIGHTNESSES, direction)}")

    def action_next_palette(self) -> None:
        names = self._source.palette_names
        later = (name for name in names if name > self._status.palette)
        self.action_send(f"palette {next(later, names[0])}")

    def action_mute(self) -> None:
        self.action_send("mute off" if self._status.sound == "muted" else "mute on")

    def action_off_or_on(self) -> None:
        self.action_send("on" if self._status.power in wording.DARK else "off")

    def action_numbers(self) -> None:
        lights = self._lights
        lights.wants_numbers = len(lights.pictures()) == 1
        if lights.wants_numbers and len(lights.pictures()) == 1:
            self._say("So many numbered disks need a larger window.")
        lights.refresh()

    def action_record(self) -> None:
        self.recorder.start_or_stop(self._view)

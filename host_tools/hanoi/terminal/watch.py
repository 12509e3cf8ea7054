"""`hanoi watch`: a full-screen view of a board, with keys that steer it."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from hanoi.board import controls, wording
from hanoi.board.client import View
from hanoi.board.remote import Remote
from hanoi.protocol.status import Status
from hanoi.puzzle.moves import read_count
from hanoi.puzzle.wording import counting_base, in_base
from hanoi.terminal.recorder import Recorder
from hanoi.terminal.widgets import Lights, SeekBar
from hanoi.verify import wording as verdict_wording

_SEEK_STEPS = 32
# The three help lines. Each entry has its keys, its action, and its label if it has one.
# The action use('name') uses the control of that name in board/controls.py.
_KEYS = [
    [
        ("space", "use('pause_or_run')", "space pause"),
        ("left", "use('back')", "← back"),
        ("right", "use('step')", "→ step"),
        ("minus", "use('slower')", "- slower"),
        ("plus,equals_sign", "use('faster')", "+ faster"),
        ("down", "use('fewer_disks')", "↓ fewer"),
        ("up", "use('more_disks')", "↑ more"),
        ("g", "ask_move", "g go to"),
    ],
    [
        ("left_square_bracket,pageup", "seek_by(-1)", "\\[ seek"),
        ("right_square_bracket,pagedown", "seek_by(1)", "]"),
        ("home", f"seek_by(-{_SEEK_STEPS})", ""),
        ("end", f"seek_by({_SEEK_STEPS})", ""),
        ("p", "play_or_leave", "p play/leave"),
        ("a,1", "use('tap', 'A')", "a"),
        ("b,2", "use('tap', 'B')", "b"),
        ("c,3", "use('tap', 'C')", "c pegs"),
        ("u", "use('undo')", "u undo"),
        ("h", "use('hint')", "h hint"),
        ("d", "use('scramble')", "d deal"),
        ("s", "stop", "s stop"),
        ("q", "leave_watch", "q quit"),
        ("ctrl+c", "quit", ""),
        ("escape", "close_question", ""),
    ],
    [
        ("less_than_sign,comma", "use('dimmer')", "< dimmer"),
        ("greater_than_sign,full_stop", "use('brighter')", "> brighter"),
        ("k", "next_palette", "k colours"),
        ("m", "use('mute_or_unmute')", "m mute"),
        ("o", "use('off_or_on')", "o off/on"),
        ("v", "use('next_rules')", "v rules"),
        ("n", "numbers", "n numbers"),
        ("r", "record", "r record"),
    ],
]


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
    # g has priority, so that its box is open before the digits that follow it. Otherwise a quick
    # 1, 2 or 3 would press a peg.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=keys == "g") for line in _KEYS for keys, action, _ in line
    ]

    def __init__(self, remote: Remote) -> None:
        super().__init__()
        self.recorder = Recorder(self._say)
        self._remote = remote
        self._shown: object = None
        self._if_confirmed: Callable[[], None] | None = None
        self._lights = Lights(remote, lambda peg: self.action_use("tap", peg))
        self._bar = SeekBar(self._seek_to_fraction)
        self._facts = Static(id="facts", markup=False)
        self._message = Static(id="message")
        self._question = Input(placeholder="Go to move, like 49 or 2^63. Enter goes, Esc cancels.")

    @property
    def _view(self) -> View:
        assert self._remote.view is not None
        return self._remote.view

    @property
    def _status(self) -> Status:
        return self._view.status

    def compose(self) -> ComposeResult:
        lines = [
            "  ".join(f'[@click="app.{action}"]{label}[/]' for _, action, label in line if label)
            for line in _KEYS
        ]
        keys = Static("\n".join(lines), id="keys")
        yield from (self._lights, self._facts, self._bar, self._message, self._question, keys)

    def on_mount(self) -> None:
        self._show()
        self.set_interval(1 / 30, self._show)

    def _show(self) -> None:
        remote, status = self._remote, self._status
        self.recorder.see(self._view)
        if not status.game_in_progress:
            self._if_confirmed = None
        if self._shown == (latest := (remote.view, self._notice())):
            return
        self._shown = latest
        self._bar.made = status.move
        self._bar.total = max(self._bar.made + status.left, 1)
        facts = wording.summary(status)
        if status.origin and (base := counting_base(status.rules, status.origin[-1])):
            digits = in_base(status.move, base, status.disks)
            facts.insert(2, f"{'Binary' if base == 2 else 'Base three'} {digits}")
        if status.servos:
            facts.append(wording.servo_summary(status))
        self._facts.update(
            "\n".join(
                [*facts, wording.settings_summary(status), verdict_wording.running(remote.verdict)]
            )
        )
        self._message.update(self._notice())
        self._lights.refresh()
        self._bar.refresh()

    def _notice(self) -> Content:
        remote, recording = self._remote, self.recorder.recording
        if self._if_confirmed:
            return Content.from_markup(
                '[reverse]That ends this game. [@click="app.confirm"]Press y to go ahead[/], '
                "or any other key to play on.[/]"
            )
        notices = [
            "" if remote.connected else "Reconnecting.",
            f"● Recording, {recording.length_s:.0f} s; r stops." if recording else "",
            f"{wording.DARK[self._status.power]} Press o."
            if self._status.power in wording.DARK
            else "",
            remote.message,
        ]
        return Content(" ".join(filter(None, notices)))

    def _say(self, message: str) -> None:
        self._remote.message = message

    def action_use(self, control: str, *arguments: object) -> None:
        def use() -> None:
            self._if_confirmed = None
            self._remote.use(control, *arguments)

        # The status on screen may be slightly out of date, so it is used only to decide whether to
        # ask for confirmation. `Remote` runs the control itself with a fresh status.
        with suppress(controls.UnavailableError):
            plan = controls.CONTROLS[control](self._status, *arguments)
            if controls.loses_game(self._status, plan):
                self._if_confirmed = use
                return
        use()

    def action_stop(self) -> None:
        self._if_confirmed = None
        self._remote.send("stop")

    def on_key(self, event: events.Key) -> None:
        if self._if_confirmed and event.key.lower() == "y":
            self.action_confirm()
        # Any other key only cancels the question. The stop key and Ctrl-C must still act at once.
        elif self._if_confirmed and event.key not in ("s", "ctrl+c"):
            self._if_confirmed = None
            event.prevent_default()

    def action_confirm(self) -> None:
        if self._if_confirmed:
            self._if_confirmed()

    def action_leave_watch(self) -> None:
        if self._status.game_in_progress:
            self._if_confirmed = self.exit
        else:
            self.exit()

    def action_play_or_leave(self) -> None:
        self.action_use("watch" if self._status.mode == "play" else "new_game")

    def action_seek_by(self, steps: int) -> None:
        made, total = self._bar.made, self._bar.total
        self.action_use("seek", min(max(made + steps * (total // _SEEK_STEPS + 1), 0), total))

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
            self.action_use("seek", read_count(answer.value))
        except ValueError as error:
            self._say(str(error))

    def _seek_to_fraction(self, part: int, whole: int) -> None:
        self.action_use("seek", (2 * self._bar.total * part + whole) // (2 * whole))

    def action_next_palette(self) -> None:
        self.action_use("next_palette", self._remote.palette_names)

    def action_numbers(self) -> None:
        lights = self._lights
        lights.wants_numbers = len(lights.pictures()) == 1
        if lights.wants_numbers and len(lights.pictures()) == 1:
            self._say("So many numbered disks need a larger window.")
        lights.refresh()

    def action_record(self) -> None:
        self.recorder.start_or_stop(self._view)

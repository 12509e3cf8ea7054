"""The virtual board of the Play and Learn views. It holds a show and a game, and shows either.

The firmware forgets a game when the player leaves it, and cannot list a game's moves. So the moves
are recorded here, and replayed whenever the game comes back on view.
"""

import json
import math
from dataclasses import replace

from hanoi.board import controls
from hanoi.board.controls import Plan
from hanoi.protocol.status import Status
from hanoi.puzzle import reference
from hanoi_web import Json, frames, places
from hanoi_web.places import Game, Place, Puzzle, Show
from hanoi_web.simulation import FRAMES_PER_S, Simulation

_LEDS = {
    "strips": {"layout": "strips", "height": 16},
    "matrix": {"layout": "matrix", "width": 35, "height": 15},
    # This look draws disks and no LEDs, so the board gets as few LEDs as possible.
    "disks": {"layout": "strips", "height": 2},
}
# Six seconds after a win, a board goes back to its show. To keep the win on screen, the board is
# frozen this many frames after it.
_WIN_FRAMES = 240
_IDLE_S = 3600  # after this long a game would finish itself, so its timer is restarted sooner
_PRESSES_AT_ONCE = 1000
# A jump of more moves than this counts as opening another show, so that the page keeps the earlier
# position and the user can return to it.
_NEAR_MOVES = 31
_SAME_DRAG_S = 1


class Player:
    def __init__(self, look: str, show: Show, game: Game | None, playing: bool) -> None:
        leds = {**_LEDS[look], "max_ma": 20_000}
        config = {"puzzle": {"idle_s": _IDLE_S, "invite_s": 0}, "leds": leds, "sound": {"pin": 0}}
        self._simulation = Simulation(json.dumps(config))
        self._board = self._simulation.board
        self.show, self.game = show, game
        self._is_new = False
        self._idle_frames = self._won_frames = 0
        self._sought_s = -math.inf
        # Where the show stood before the slider was dragged. It is passed to the page, to be kept,
        # once the drag has gone more than _NEAR_MOVES.
        self._before_drag: Show | None = None
        self._put_on_view(game if playing and game else show)

    @property
    def game_on_view(self) -> Game | None:
        return self.game if self.playing else None

    def status(self) -> Status:
        return self._completed(self._board.status())

    def frame(self, count: int) -> Json:
        """Run `count` frames, and return what the page should draw. `isNew` says that a different
        show or game is on view than in the previous result.
        """
        if self._won_frames < _WIN_FRAMES:
            self._simulation.advance(count)
        self._idle_frames += count
        if self._idle_frames > _IDLE_S * FRAMES_PER_S // 2:
            self._idle_frames = 0
            self._board.send("stay")
        if self._won_frames < _WIN_FRAMES:
            self._view = self._board.view()
        status = self._completed(self._view.status)
        self._won_frames += count * (status.state == "won")
        if not self.playing:
            self.show = Show(_puzzle_of(status), status.move, status.move_ms or 0, status.state)
        is_new, self._is_new = self._is_new, False
        before_drag = self._before_drag if is_new else None
        if is_new:
            self._before_drag = None
        game = self.game_on_view
        return {
            **frames.frame_of(self._view._replace(status=status), game.puzzle.goal if game else ""),
            "pitchHz": self._simulation.link.buzzer.pitch_hz * (self._won_frames < _WIN_FRAMES),
            "place": (game or self.show).place(),
            "isNew": is_new,
            "beforeDrag": before_drag and before_drag.place(),
        }

    def go_to(self, place: Show | Game) -> None:
        """Start another show or game. A short jump in the same show counts as the same show."""
        self._end_drag()
        if isinstance(place, Game):
            self._is_new, self.game = True, place
        else:
            is_far = abs(place.move - self.show.move) > _NEAR_MOVES
            self._is_new, self.show = place.puzzle != self.show.puzzle or is_far, place
        self._put_on_view(place)

    def use(self, control: str, arguments: list[str]) -> Plan:
        status = self.status()
        plan = frames.plan_for(status, control, arguments)
        game = self.game_on_view
        if control == "seek":
            self._note_jump(places.count_in(arguments[0]))
        else:
            self._end_drag()
        if control == "watch":
            self._put_on_view(self.show)
        elif self._returns_to_game(status, plan):
            assert self.game
            self._put_on_view(self.game)
        elif control == "new_game" and game and not game.puzzle.target:
            self.go_to(Game(game.puzzle))  # the board's own new game would lose this goal
        elif game and not plan.replaces:
            self._play_on(game, status, control, plan)
        else:
            self._carry_out(plan.commands)
        return plan

    def _returns_to_game(self, status: Status, plan: Plan) -> bool:
        """Whether to resume the unfinished game. While the show is on view, any control that would
        start a new game does that instead.
        """
        is_unfinished = self.game and self.game.moves and not self.game.is_won
        return bool(is_unfinished) and not self.playing and plan == controls.new_game(status)

    def _play_on(self, game: Game, status: Status, control: str, plan: Plan) -> None:
        if game.is_won:
            return
        game.helped |= control in ("hint", "step")
        if game.puzzle.target:
            self._carry_out(plan.commands)
            return
        # The board does not know this game's goal or its earlier moves; see _put_on_view.
        moves_before = game.moves
        if plan.commands == ["back"] and not status.held:
            game.take_back()
        elif control == "step" and status.next:
            game.add_move_to(reference.position_after(status.position, [status.next]))
        else:
            controls.carry_out(self._board, plan)
            if (position := self._board.status().position) != status.position:
                game.add_move_to(position)
        if game.moves != moves_before:
            self._put_on_view(game)

    def _note_jump(self, move: int) -> None:
        """Note a seek to this move. Seeks in quick succession count as one drag of the slider, so
        the page keeps only the position from before the drag, and none from along the way.
        """
        now_s = self._simulation.link.now_s()
        if now_s - self._sought_s >= _SAME_DRAG_S:
            self._before_drag = self.show
        self._sought_s = now_s
        if self._before_drag:
            self._is_new |= abs(move - self._before_drag.move) > _NEAR_MOVES

    def _end_drag(self) -> None:
        self._sought_s, self._before_drag = -math.inf, None

    def _carry_out(self, commands: list[str]) -> None:
        """Send commands, and record what each does to the game."""
        for command in commands:
            self._board.send(command)
            status = self._board.status()
            self.playing = status.mode == "play"
            if command.startswith(("play", "deal", "new")):
                self._is_new, self._won_frames = True, 0
                if self.playing:
                    self.game = Game(_puzzle_of(status))
            elif game := self.game_on_view:
                if status.move >= len(game.positions):
                    game.add_move_to(status.position)
                elif status.move < len(game.positions) - 1:
                    game.take_back()

    def _put_on_view(self, place: Show | Game) -> None:
        send, puzzle = self._board.send, place.puzzle
        self.playing, self._won_frames = isinstance(place, Game), 0
        send("leave")
        if isinstance(place, Show):
            send(f"new {puzzle.rules} {puzzle.start} {puzzle.target}")
            send("pause")
            send(f"seek {place.move}")
            send(f"pace {place.move_ms}")
            send("run" if place.state == "running" else "pause")
        elif puzzle.target:
            send(f"play {puzzle.rules} {puzzle.start} {puzzle.target}")
            if place.helped:
                send("hint")  # so that the LEDs will not call the win perfect
            self._press_all(place.moves)
        else:
            # The firmware can only play towards a full tower, and this game's goal is not a tower.
            # So after each move the board gets a new game from the present position. Its target is
            # a peg that the largest disk is not on, so that the board does not take the position as
            # already won.
            position = place.positions[-1]
            send(f"play {puzzle.rules} {position} {'B' if position[-1] == 'C' else 'C'}")

    def _press_all(self, pegs: str) -> None:
        """Presses that are sent without waiting for each reply take a fraction of the time."""
        for first in range(0, len(pegs), _PRESSES_AT_ONCE):
            presses = (f"press {peg}\n" for peg in pegs[first : first + _PRESSES_AT_ONCE])
            self._simulation.link.write("".join(presses).encode())
            self._board.status()

    def _completed(self, status: Status) -> Status:
        """A game's status, with what is recorded here and the board does not know."""
        if not (game := self.game_on_view):
            return status
        puzzle = game.puzzle
        status = replace(status, origin=puzzle.start, helped=int(game.helped))
        if puzzle.target:
            return status
        route = puzzle._replace(start=status.position).route()
        return replace(
            status,
            state="won" if game.is_won else status.state,
            move=len(game.positions) - 1,
            left=reference.length(route),
            next=reference.first_move(route),
            minimum=reference.length(puzzle.route()),
        )


def _puzzle_of(status: Status) -> Puzzle:
    """The puzzle that a status describes. For a game, this is right only before its first move."""
    return Puzzle(status.origin or status.position, status.to * status.disks, status.rules)


current: Player


def start(look: str, show: Place, game: Place, playing: bool) -> Json:
    global current
    show_read, game_read = places.read(show), places.read(game) if game else None
    assert isinstance(show_read, Show)
    assert not isinstance(game_read, Show)
    current = Player(look, show_read, game_read, playing)
    return frame(0)


def change_look(look: str) -> Json:
    global current
    current = Player(look, current.show, current.game, current.playing)
    return frame(0)


def frame(count: int) -> Json:
    return current.frame(count)


def go_to(place: Place) -> Json:
    current.go_to(places.read(place))
    return frame(0)


def use(control: str, arguments: list[str]) -> Json:
    note = frames.note_of(current.use(control, arguments))
    return frame(0) | note

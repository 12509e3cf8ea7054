"""Judges a journal, which is the board's log of all that it has put out, entry by entry.

That covers the towers, the events, the frames sent to the LEDs, the servos and the sound.
"""

from collections import deque

from hanoi.protocol.events import Event
from hanoi.protocol.exchange import Settings
from hanoi.protocol.journal import Announced, Entry, Frame, Moment, Note, Pulses, SetUp, Tick
from hanoi.puzzle import reference
from hanoi.puzzle.judge import Stage, WrongMoveError
from hanoi.puzzle.moves import CLASSIC, Move
from hanoi.puzzle.rules import RULES, IllegalMoveError, Towers
from hanoi.verify.arm import ArmJudge
from hanoi.verify.pace import PaceJudge
from hanoi.verify.pixels import PictureReader, WrongPictureError
from hanoi.verify.pointer import PointerJudge
from hanoi.verify.sound import SoundJudge
from hanoi.verify.verdict import Tally

_MOST_UNDOS = 256


class Follower:
    """Tracks where the disks should be, by making each move that the journal reports.

    `take` raises WrongMoveError at the first thing that is wrong. The first entry is a SetUp.
    """

    def __init__(self, tally: Tally, config: Settings, rehearsal: str | None = None) -> None:
        """`rehearsal` is the script, if the journal is that of a rehearsal."""
        servos, is_rehearsal = config["servos"], rehearsal is not None
        self._script = rehearsal or ""
        self.tally = tally
        self.position = ""
        # How many moves have been made. In a game that is unknown until the next move is announced.
        self.made: int | None = None
        self.awaits_picture = False  # this position has not yet been seen with its disks at rest
        self.has_seen_an_ending = False  # there has been a move, and then `solved` or `won`
        self.activity = 0  # a count of moves, presses and changes of the arm's pulses
        self._leds = config["leds"]
        self._arm = ArmJudge(servos) if servos["kind"] == "arm" and not is_rehearsal else None
        has_pointer = "P" in rehearsal if rehearsal is not None else servos["kind"] == "pointer"
        self._pointer = PointerJudge(servos, rehearsal) if has_pointer else None
        self._sound = SoundJudge(config["sound"], is_rehearsal)
        self._pace = PaceJudge(is_rehearsal)
        self._now_ms = 0  # of the latest Tick
        self._flying: Move | None = None  # the last move, if its disk may still be in the air
        self._readers: dict[tuple[int, str], PictureReader] = {}
        self._set_up: SetUp | None = None
        self._rules = ""
        self._route: reference.Route = []
        self._history: deque[Move] = deque(maxlen=_MOST_UNDOS)
        self._owes_solved = False  # the show is solved, but has not yet announced that

    def take(self, entry: Entry) -> None:
        match entry:
            case SetUp():
                self._take_set_up(entry)
            case Announced():
                self._take_event(entry.moment, Event.read(entry.text))
                self.tally.events += 1
            case Frame():
                self._take_frame(entry)
            case Pulses() if self._arm:
                self.tally.arm_moves += self._arm.take(entry)
                self.activity += 1
            case Pulses() if self._pointer:
                self._pointer.take(entry.swing_us, self._now_ms)
            case Note():
                self.tally.notes += self._sound.take(entry.pitch_hz, self._now_ms)
            case Tick():
                self._now_ms = entry.now_ms

    def finish_rehearsal(self) -> None:
        """Judge the last move's note and pointer. Those of earlier moves were judged when the next
        move began.
        """
        self._sound.check_that_the_move_sounded()
        if "T" in self._script:
            self._sound.check_the_closing_tune()
        if self._pointer:
            self.tally.pointer_moves += self._pointer.end_move(self._now_ms)
            if "I" in self._script:
                self._pointer.check_that_it_is_limp()

    def solved(self) -> bool:
        return self._set_up is not None and set(self.position) == {self._set_up.task.target}

    def wrong(self, stage: Stage, reason: str, expected: object, got: object) -> WrongMoveError:
        """The error to raise. If the LEDs show the wrong thing, it names the move that was just
        made. For any other fault it names the move that was due next."""
        number = (self.made or 0) + (stage != "picture")
        return WrongMoveError(number, str(expected), str(got), reason, self.position, stage)

    @property
    def in_game(self) -> bool:
        return self._set_up is not None and self._set_up.mode in ("play", "script")

    @property
    def covered(self) -> bool:
        """Whether the menu, sleep or the like is hiding the puzzle."""
        return self._set_up is not None and self._set_up.covered

    @property
    def carrying(self) -> bool:
        """Whether the arm is in the middle of a move."""
        return self._arm is not None and self._arm.carrying()

    @property
    def settled(self) -> bool:
        """Whether the last move's disk has been seen to land, on the LEDs and by any arm."""
        return not (self.awaits_picture or self.carrying)

    def _take_set_up(self, new: SetUp) -> None:
        position = new.moment.position
        if not position or set(position + new.task.position + new.task.target) - set("ABC"):
            raise self.wrong("solver", "a disk is on no peg", "A, B or C", position or "no disks")
        if not self._may_jump_to(new):
            reason = f"the show jumped to {position}, and nobody had asked it to"
            raise self.wrong("solver", reason, self._next_move() or "solved", "a jump")
        self._set_up, self._route = new, reference.gather(new.task)
        self._rules = new.task.rules
        self._history.clear()
        self._flying, self._owes_solved, self.awaits_picture = None, False, True
        self._pace.restart(new)
        self._sound.in_game = self.in_game
        if self._pointer:
            self._pointer.forget_move()
        self.made = None if self.in_game else new.made
        before = reference.split(self._route, new.made)[0]
        self.position = reference.position_after(new.task.position, before)
        if position != self.position or new.made > reference.length(self._route):
            reason = f"after move {new.made:,} the board has its disks in the wrong places"
            raise self.wrong("solver", reason, self.position, position)
        if self._arm and new.covered:
            self._arm.interrupt()

    def _may_jump_to(self, new: SetUp) -> bool:
        """Whether there is a good reason for the position to change without a move."""
        old = self._set_up
        if not old or new.moment.by_command or old.covered or new.covered or old.mode != new.mode:
            return True
        if self.in_game:
            return True  # a button can start a new game
        if self._arm:
            return new.moment.position == self.position  # a new puzzle starts where the disks are
        if self.solved() and not self._owes_solved and (new.task, new.made) == (old.task, 0):
            return True
        # A clock may jump forwards, to catch up with its clock module.
        return new.mode == "clock" and new.task == old.task and new.made >= (self.made or 0)

    def _take_event(self, moment: Moment, event: Event) -> None:
        if event.move and event.number is not None:
            self._take_move(moment, event, event.move, event.number)
            self.activity += 1
        elif event.kind in ("solved", "won") and event.text == event.kind:
            if not self.solved():
                reason = f"the board announced `{event}` before the tower was complete"
                raise self.wrong("event", reason, self._next_move() or "a move", event)
            self._owes_solved = self.awaits_picture = False  # a celebration covers the picture
            self.has_seen_an_ending = self.tally.moves > 0
            self._sound.expect(None)
            self._pace.begin_celebration(moment)
        elif event.peg:
            if event.kind == "refused":
                self._sound.expect(None)
            self.activity += 1
        else:
            got = event.text or "a line that is garbled, missing or doubled"
            raise self.wrong("event", "the board announced nonsense", "an event", got)

    def _take_move(self, moment: Moment, event: Event, move: Move, number: int) -> None:
        step = 1 if event.kind == "move" else -1
        if self.made is None:
            self.made = number - step
        expected = self._expected(move, step)
        after = self._after(expected)
        if moment.position != after:
            raise self._wrong_towers(moment.position, expected, move)
        if (move, number) != (expected, self.made + step):
            right = f"{event.kind} {self.made + step} {expected}"
            raise self.wrong("event", "the move was right, but not its announcement", right, event)
        self._judge_timing_servos_and_sound(moment, move, number)
        self.position, self.made, self.awaits_picture = after, number, True
        self._owes_solved = self.solved() and not self.in_game
        if step > 0:
            self._history.append(move)
        elif self._history:
            self._history.pop()
        self.tally.moves += 1

    def _expected(self, announced: Move, step: int) -> Move:
        """The move that should have been made. `step` is 1, or -1 for a move that is taken back.

        In a game any legal move is right, and an undo must reverse the last move, if that was seen.
        """
        if self.in_game:
            move = _reversed(self._history[-1]) if step < 0 and self._history else announced
            # An undo is allowed even if the rules forbid that step. For example, the cyclic rules
            # forbid C to B, but a move from B to C can be taken back.
            undoes = step < 0 and RULES[self._rules].allows(move.target, move.source)
            towers = Towers(self.position, CLASSIC if undoes else self._rules)
            try:
                return move._replace(disk=towers.move(move.source, move.target))
            except IllegalMoveError as illegal:
                raise self.wrong("solver", str(illegal), "a legal move", move) from None
        move = self._next_move(step)
        if move is None:
            raise self.wrong("solver", "it is too many", "nothing", announced)
        return move

    def _next_move(self, step: int = 1) -> Move | None:
        before = (self.made or 0) - (step < 0)
        if self.in_game or before < 0:
            return None
        move = reference.first_move(reference.split(self._route, before)[1])
        return _reversed(move) if move and step < 0 else move

    def _after(self, move: Move) -> str:
        return reference.position_after(self.position, [move])

    def _wrong_towers(self, position: str, expected: Move, announced: Move) -> WrongMoveError:
        moved = [
            Move(disk, was, now)
            for disk, (was, now) in enumerate(zip(self.position, position, strict=False), 1)
            if was != now
        ]
        if len(moved) != 1:
            reason = f"one step took the towers from {self.position} to {position}"
            return self.wrong("solver", reason, expected, f"{announced}, with {position}")
        reason = "it is not the move that was due"
        if moved[0].source in self.position[: moved[0].disk - 1]:
            reason = "it takes a disk from under a smaller one"
        elif moved[0].target in self.position[: moved[0].disk - 1]:
            reason = "it puts a disk on a smaller one"
        return self.wrong("solver", reason, expected, moved[0])

    def _judge_timing_servos_and_sound(self, moment: Moment, move: Move, number: int) -> None:
        """Tell the judges of pace, servos and sound that the last move is over and `move` has
        begun.
        """
        was_on_time = self._pace.follows_on_time(moment)
        if mistimed := self._pace.take_move(moment):
            reason, when = mistimed
            raise self.wrong("event", reason, f"a wait of {moment.move_ms:,} ms", f"{move} {when}")
        if self._arm:
            self._arm.expect(number, move, self.position)
        if self._pointer:
            if was_on_time:  # after a delay, the pointer may have been stopped by a person
                self.tally.pointer_moves += self._pointer.end_move(moment.now_ms)
            self._pointer.begin_move(number, move, self.position, moment.now_ms)
        self._sound.check_that_the_move_sounded()
        self._sound.expect(move.disk)
        # In a game, the player lifts the next disk before any event says which it is.
        self._flying = None if self.in_game or self.covered else move

    def _take_frame(self, frame: Frame) -> None:
        look = frame.brightness, frame.palette
        if look not in self._readers:
            self._readers[look] = PictureReader(self._leds, *look)
        try:
            reader = self._readers[look]
            if frame.resting:
                reader.check(frame.wires, self.position)
            elif self._flying and frame.progress is not None:
                flight = self.position, self._flying, frame.progress
                self.tally.flights += reader.check_flight(frame.wires, *flight)
            else:
                reader.check_wires(frame.wires)
        except WrongPictureError as error:
            expected = f"a picture of {self.position}"
            raise self.wrong("picture", str(error), expected, "another") from None
        self.tally.frames += 1
        self.tally.pictures += frame.resting and self.awaits_picture
        self.awaits_picture = self.awaits_picture and not frame.resting


def _reversed(move: Move) -> Move:
    return Move(move.disk, move.target, move.source)

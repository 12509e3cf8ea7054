"""Checks the time of each move in a journal against the show's pace, by the board's own clock."""

from hanoi.protocol.journal import Moment, SetUp
from hanoi.verify.verdict import WrongBoardError
from hanoi_firmware import TICKS_MASK

_CELEBRATION_MS = 3000


class PaceJudge:
    """Nothing can delay a rehearsal, so each of its moves must come in exactly the frame in which
    it is due. A real show may be late for good reasons, such as a pause, so timing.py judges that.
    """

    def __init__(self, is_rehearsal: bool) -> None:
        self._is_rehearsal = is_rehearsal
        self._mode = ""
        self._last: Moment | None = None  # the last move, if the show made it by itself
        self._due_ms: int | None = None
        self._solved_ms: int | None = None  # when a rehearsed show began to celebrate

    def begin_celebration(self, moment: Moment) -> None:
        if self._is_rehearsal and self._mode == "show":
            self._solved_ms = moment.now_ms

    def restart(self, set_up: SetUp) -> None:
        """Raises WrongBoardError if this ends a celebration at the wrong time."""
        moment, solved_ms, self._solved_ms = set_up.moment, self._solved_ms, None
        if solved_ms is not None and not moment.by_command:
            least_ms, most_ms = moment.before_ms - solved_ms, moment.now_ms - solved_ms
            if not least_ms < _CELEBRATION_MS <= most_ms:
                reason = "the celebration at the end of the show has the wrong length"
                got = f"between {least_ms:,} and {most_ms:,} ms"
                raise WrongBoardError("time", reason, f"{_CELEBRATION_MS:,} ms", got)
        self._mode, self._last = set_up.mode, None
        self._due_ms = set_up.moment.now_ms + set_up.moment.move_ms

    def follows_on_time(self, moment: Moment) -> bool:
        """Whether a move at this moment came without delay after the last move."""
        last = self._last
        if last is None or moment.by_command:
            return False
        return moment.before_ms - last.now_ms & TICKS_MASK < last.move_ms

    def take_move(self, moment: Moment) -> tuple[str, str] | None:
        """If the move came at the wrong time, the reason and when it came."""
        is_paced = not moment.by_command and self._mode != "play"
        last, due_ms, self._solved_ms = self._last, self._due_ms, None
        self._last = moment if is_paced else None
        self._due_ms = due_ms + moment.move_ms if is_paced and due_ms is not None else None
        if not is_paced:
            return None
        # Only a show is checked here, since clock mode may move early to catch up with its clock
        # module.
        if last and last.move_ms == moment.move_ms and self._mode == "show":
            # The last move may have fallen due at any time since the frame before its own.
            waited_ms = moment.now_ms - last.before_ms & TICKS_MASK
            if waited_ms < moment.move_ms:
                return (
                    "it came with the move before, or too soon after it",
                    f"within {waited_ms:,} ms",
                )
        if self._is_rehearsal and due_ms is not None:
            if moment.now_ms < due_ms:
                return f"the {self._mode} runs too fast", f"{due_ms - moment.now_ms:,} ms early"
            if moment.before_ms >= due_ms:
                return f"the {self._mode} runs too slowly", f"{moment.now_ms - due_ms:,} ms late"
        return None

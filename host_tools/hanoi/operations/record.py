"""Sampling a board's LEDs over time."""

from collections.abc import Iterator

from hanoi.board.client import Board, View

FRAME_MS = 40
LONGEST_S = 120
_CELEBRATION_S = 3.2


def natural_length_s(board: Board) -> float:
    """To the end of this solution and its celebration, or a minute if that is less."""
    status = board.status()
    return min((status.left + 1) * (status.move_ms or 1000) / 1000 + _CELEBRATION_S, 60)


def sample(board: Board, duration_s: float) -> Iterator[tuple[View, int]]:
    """Each distinct picture, and how many milliseconds it lasted."""
    board.wait(FRAME_MS / 1000)  # the picture follows a command by one frame
    began_s = board.link.now_s()
    shown, shown_at = board.view(), 0
    frame = 0
    while frame * FRAME_MS < duration_s * 1000:
        # A slow link skips frames, so that the recording still plays at the true speed.
        frame = max(frame + 1, int((board.link.now_s() - began_s) * 1000 / FRAME_MS))
        board.wait(began_s + frame * FRAME_MS / 1000 - board.link.now_s())
        view = board.view()
        if view.pixels != shown.pixels:
            yield shown, (frame - shown_at) * FRAME_MS
            shown, shown_at = view, frame
    yield shown, max(frame - shown_at, 1) * FRAME_MS

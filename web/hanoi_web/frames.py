"""What the page draws of a board, real or virtual."""

from base64 import b64encode

from hanoi.board.client import Board
from hanoi.protocol.status import Status
from hanoi.views.colours import TO_SCREEN
from hanoi.views.words import duration
from hanoi_web import Json


class Camera:
    def __init__(self, board: Board) -> None:
        self._board = board

    def frame(self) -> Json:
        """The picture and the status now, and the events since the last frame."""
        view = self._board.view()
        events = [event.text for event in self._board.events(0) if not event.move]
        pixels = b64encode(view.pixels.translate(TO_SCREEN)).decode()
        return {
            "picture": {"width": view.width, "height": view.height, "pixels": pixels},
            "status": status_for_page(view.status),
            "events": events,
        }


def status_for_page(status: Status) -> Json:
    """Counts go as text, since JavaScript's numbers end at 2**53."""
    move_ms = status.move_ms or 0
    return {
        "mode": status.mode,
        "state": status.state,
        "position": status.position,
        "origin": status.origin or "",
        "to": status.to,
        "move": str(status.move),
        "left": str(status.left),
        "minimum": str(status.minimum or 0),
        "held": status.held or "",
        "moveMs": move_ms,
        "timeLeft": duration(status.left * move_ms / 1000),
        "servos": status.servos or "",
    }

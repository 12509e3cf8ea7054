"""What the page draws of a board, real or virtual."""

from base64 import b64encode

from hanoi.board.client import Board
from hanoi.views.colours import TO_SCREEN
from hanoi.views.words import duration
from hanoi_web import Json


class Camera:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._events: list[str] = []
        board.on_event = self._events.append

    def frame(self) -> Json:
        """The picture and the status now, and the events since the last frame."""
        view = self._board.view()
        events = [event for event in self._events if not event.startswith(("move", "back"))]
        self._events.clear()
        pixels = b64encode(view.pixels.translate(TO_SCREEN)).decode()
        return {
            "picture": {"width": view.width, "height": view.height, "pixels": pixels},
            "status": status_for_page(view.status),
            "events": events,
        }


def status_for_page(status: dict[str, str]) -> Json:
    move_ms = int(status.get("move_ms", 0))
    return {
        "mode": status["mode"],
        "state": status["state"],
        "position": status["position"],
        "origin": status.get("origin", ""),
        "to": status["to"],
        "move": status["move"],
        "left": status["left"],
        "minimum": status.get("minimum", "0"),
        "held": status.get("held", "none").replace("none", ""),
        "moveMs": move_ms,
        "timeLeft": duration(int(status["left"]) * move_ms / 1000),
        "servos": status.get("servos", ""),
    }

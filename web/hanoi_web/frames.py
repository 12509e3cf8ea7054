"""What the page draws of a board, real or virtual."""

from base64 import b64encode

from hanoi.board.client import Board
from hanoi.board.wording import ARM_NEEDS
from hanoi.drawing.colours import TO_SCREEN
from hanoi.protocol.status import Status
from hanoi.puzzle.wording import duration
from hanoi_web import Json
from hanoi_web.advice import for_page


def frame_of(board: Board) -> Json:
    """The picture and the status now, and the events since the last frame."""
    view = board.view()
    pixels = b64encode(view.pixels.translate(TO_SCREEN)).decode()
    return {
        "picture": {"width": view.width, "height": view.height, "pixels": pixels},
        "status": status_for_page(view.status),
        "events": [event.text for event in board.events(0) if not event.move],
    }


def status_for_page(status: Status) -> Json:
    """Counts go as text, since JavaScript's numbers end at 2**53."""
    move_ms = status.move_ms or 0
    return {
        "mode": status.mode if move_ms else "play",  # a menu has a game's fields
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
        "attention": _attention(status),
    }


def _attention(status: Status) -> str:
    if status.why:
        return for_page(ARM_NEEDS.get(status.why, "The arm needs a person."))
    if status.power != "on":
        return f"The board is {status.power}, so its LEDs are dark. The command “on” wakes it."
    return ""

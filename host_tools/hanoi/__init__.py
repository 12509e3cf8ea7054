"""Drive and verify a Tower of Hanoi board from Python. docs/scripting.md has examples.

Each name is imported when it is first used, so that importing this is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hanoi.board.client import Board as Board
    from hanoi.board.client import View as View
    from hanoi.board.connect import connect as connect
    from hanoi.errors import FirmwareStoppedError as FirmwareStoppedError
    from hanoi.errors import GapError as GapError
    from hanoi.errors import HanoiError as HanoiError
    from hanoi.errors import InputError as InputError
    from hanoi.errors import LinkError as LinkError
    from hanoi.errors import RefusedError as RefusedError
    from hanoi.marking.check import check as check
    from hanoi.marking.report import Given as Given
    from hanoi.marking.report import Report as Report
    from hanoi.protocol.events import Event as Event
    from hanoi.protocol.exchange import Reply as Reply
    from hanoi.protocol.status import Status as Status
    from hanoi.puzzle.moves import Move as Move
    from hanoi.puzzle.tasks import solve as solve
    from hanoi.verify.verdict import Verdict as Verdict

_NAMES_IN = {
    "board.client": "Board View",
    "errors": "FirmwareStoppedError GapError HanoiError InputError LinkError RefusedError",
    "marking.report": "Given Report",
    "marking.check": "check",
    "board.connect": "connect",
    "protocol.events": "Event",
    "protocol.exchange": "Reply",
    "protocol.status": "Status",
    "puzzle.moves": "Move",
    "puzzle.tasks": "solve",
    "verify.verdict": "Verdict",
}
_MODULE_OF = {name: module for module, names in _NAMES_IN.items() for name in names.split()}

if not TYPE_CHECKING:  # or a type checker would accept any name
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'hanoi' has no attribute {name!r}")
        return getattr(import_module(f"hanoi.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__

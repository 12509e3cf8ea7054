"""Pictures for the visitor's card, captured from a virtual board that has the config's LEDs."""

from hanoi.board.client import Board, View
from hanoi.config.clock import ClockSection
from hanoi.config.schema import Config
from hanoi.config.servos import ServosSection
from hanoi.lesson.card import Photos
from hanoi.puzzle.rules import RULES
from hanoi.simulators.virtual import VirtualBoard
from hanoi_firmware.defaults import MENU_DISKS
from hanoi_firmware.modes.sizes import usual_size

_FEWEST_DISKS = 2  # two disks are needed to show a larger disk being refused on a smaller one


def take_photos(config: Config) -> Photos:
    lights_only = config.model_copy(update={"servos": ServosSection(), "clock": ClockSection()})
    board = Board(VirtualBoard(lights_only.for_board(), real_time=False))
    board.hello()

    def after(pegs: str, seconds: float) -> View:
        for peg in pegs:
            board.send(f"press {peg}")
        board.wait(seconds)
        return board.view()

    board.new(config.puzzle.disks)
    board.pace(300)
    board.pause()
    show_start = after("", 0.1)
    board.step()
    show_moved = after("", 0.5)

    disks = min(max(usual_size(config.model_dump()), _FEWEST_DISKS), MENU_DISKS)
    board.play(disks)
    start = after("AA", 0.8)
    # The pictures use a move from A to B. All rules allow it, and the cross that marks a refusal on
    # B does not overlap the flag that marks the target, C.
    lifted = after("A", 0.6)
    forbidden = None if RULES[config.puzzle.rules].allows("A", "C") else after("C", 0.7)
    put_down = after("B", 0.9)
    after("A", 0.4)
    too_big = after("B", 0.9)  # by now the disk has come down, and the cross shows
    after("A", 0.4)
    board.hint()
    hint = after("", 0.55)
    board.play(disks)  # a game with a hint in it cannot be perfect
    while move := board.status().next:
        after(move.source + move.target, 0)
    return Photos(
        show_start,
        show_moved,
        start,
        lifted,
        put_down,
        too_big,
        forbidden,
        hint,
        won=after("", 1.0),
    )

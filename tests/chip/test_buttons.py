from support.boards import heard, position_shown
from support.chip import Leds, chip

PINS = {"A": 10, "B": 11, "C": 12}


def test_a_game_on_bouncing_buttons():
    board = chip(puzzle={"disks": 2, "move_ms": 60_000}, leds={"height": 6})
    leds, events = Leds(board.link), heard(board)
    board.hello()
    board.wait(0.1)  # events give way to any answer that is still leaving

    def press(peg, held_s=0.06, then_s=0.05):
        """Returns the frames from the press onwards."""
        first = len(leds.frames)
        for final, duration_s in (False, held_s), (True, then_s):
            for level in [final, not final] * 4 + [final]:
                board.link.chip.gpio[PINS[peg]].set_input_value(level)
                board.wait(0.001)
            board.wait(duration_s)
        return leds.frames[first:]

    def move(source, target):
        press(source)
        return position_shown(press(target, then_s=0.45)[-1], 2)

    press("B")
    assert board.send("status")["mode"] == "play"
    assert move("A", "C") == "CA"
    red, green, blue = press("A", then_s=0.25)[-1][0][-1]
    assert red > green > blue, "disk 2, which is orange, hovers over A"
    refusal = press("C", then_s=0.4)
    assert len({tuple(frame[2]) for frame in refusal}) > 5, "the refusal plays on C"
    assert position_shown(press("A", then_s=0.6)[-1], 2) == "CA", "put back"
    hint = press("B", held_s=0.8, then_s=1.0)
    assert any(max(map(max, frame[1])) > 15 for frame in hint), "the hint lights B"
    assert position_shown(press("A", held_s=0.8, then_s=0.45)[-1], 2) == "AA", "undone"
    assert [move("A", "B"), move("A", "C")] == ["BA", "BC"]
    move("B", "C")
    board.wait(0.9)
    assert max(map(max, leds.frames[-1][0])) > 15, "the win lights the empty towers"
    assert [event for event in events if not event.startswith("press")] == (
        ["move 1 1:A->C", "refused C", "back 0 1:C->A"]
        + ["move 1 1:A->B", "move 2 2:A->C", "move 3 1:B->C", "won"]
    )
    assert sum(event.startswith("press") for event in events) == 14
    assert board.send("faults").notes == []

from support.boards import heard
from support.chip import chip


def test_touch_buttons_are_pressed_when_high():
    board = chip(puzzle={"move_ms": 60_000}, leds={"height": 6}, buttons={"pressed": "high"})
    gpio = board.link.chip.gpio
    for pin in 10, 11, 12:
        gpio[pin].set_input_value(False)
    events = heard(board)
    board.hello()
    assert all(gpio[pin].pullup_enabled and not gpio[pin].pulldown_enabled for pin in (10, 11, 12))
    gpio[12].set_input_value(True)
    board.wait(0.08)
    assert list(events) == ["press C"]
    assert board.send("faults").notes == []

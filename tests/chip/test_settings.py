from support.chip import Leds, chip


def test_settings_scores_and_off_outlast_a_power_cut():
    board = chip(leds={"height": 5, "max_ma": 1000}, sound={"pin": 15})
    board.hello()
    for command in "brightness 100", "palette primary", "mute", "play 1", "press A", "press C":
        board.send(command)
    board.wait(0.5)
    scores = board.send("scores")
    assert scores["best"].startswith("1:1:")
    board.send("off")
    board.wait(1.1)
    leds = Leds(board.link)
    board.power_cycle()
    board.press("B")
    assert {pixel for frame in leds.frames for wire in frame for pixel in wire} == {(0, 0, 0)}
    assert (board.send("scores"), board.status().sound) == (scores, "muted")
    board.send("on")
    board.wait(0.05)
    assert leds.frames[-1][0][0] == (0, 0, 255)  # disk 5 of that palette, at full brightness
    assert board.send("faults").notes == []

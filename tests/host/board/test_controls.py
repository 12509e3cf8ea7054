import pytest

from hanoi.board import controls
from support.boards import virtual


def use(board, control, *arguments):
    plan = controls.CONTROLS[control](board.status(), *arguments)
    controls.carry_out(board, plan)
    return plan


def board_after(*commands, **config):
    board = virtual(**config)
    for command in commands:
        board.send(command)
    return board


@pytest.mark.parametrize("held", ["", "A", "B"])
@pytest.mark.parametrize("source", "ABC")
@pytest.mark.parametrize("target", "ABC")
def test_a_drag_is_one_move_from_where_it_starts(held, source, target):
    board = board_after("play BAA", *[f"press {held}"] * bool(held))
    plan = use(board, "drag", source, target)
    legal = {"AC": "BCA", "BA": "AAA", "BC": "CAA"}
    assert (board.status().position, board.status().held) == (
        legal.get(source + target, "BAA"),
        None,
    )
    assert bool(plan.note) == (source + target == "AB" or source == "C")


@pytest.mark.parametrize(
    ("held", "words"),
    [
        ("A", "put disk 2 on B."),
        ("C", "put the lifted disk back on C, then move disk 2 from A to B."),
    ],
)
def test_a_hint_starts_from_the_lifted_disk(held, words):
    assert use(board_after("play CAA", f"press {held}"), "hint").note == f"Hint: {words}"


@pytest.mark.parametrize("control", [["tap", "A"], ["drag", "A", "B"], ["new_game"], ["scramble"]])
def test_a_game_from_the_clock_has_a_playable_size(control):
    board = virtual(puzzle={"mode": "clock"})
    use(board, *control)
    assert (board.status().mode, board.status().disks) == ("play", 5)


def test_a_tap_takes_over_a_paused_show_which_then_goes_on_where_it_was():
    board = board_after("pause", "new 3", "seek 2")
    use(board, "tap", "C")
    assert (board.status().position, board.status().held) == ("CBA", "C")
    use(board, "watch")
    assert (board.status().mode, board.status().move) == ("show", 2)


@pytest.mark.parametrize("config", [{"servos": {"kind": "pointer"}}, {"puzzle": {"mode": "play"}}])
def test_watch_leaves_a_game(config):
    board = board_after("play", "press A", "press B", **config)
    status = board.status()
    assert controls.loses_game(status, use(board, "watch"))
    assert board.status().mode == "show"


@pytest.mark.parametrize("control", ["new_game", "more_disks"])
def test_another_game_keeps_the_goal(control):
    board = board_after("play 3 A B")
    use(board, control)
    assert board.status().to == "B"


def test_the_rules_that_are_chosen_last_through_every_other_control():
    board = board_after("new 64")
    use(board, "choose_rules", "adjacent")
    assert board.status().disks == 40
    for control in "new_game", "more_disks", "scramble", "new_game":
        use(board, control)
        assert board.status().rules == "adjacent"
    assert "only between A and B" in use(board, "drag", "A", "C").note
    assert (board.status().move, board.status().held) == (0, None)


@pytest.mark.parametrize(
    "commands",
    [[], ["new cyclic 44"], ["pause", "seek 31"], ["play 64"], ["play 1", "press A", "press C"]],
)
def test_the_board_accepts_every_control_that_is_offered(commands):
    names = controls.available(board_after(*commands).status())
    assert "new_game" in names
    for name in set(names) - {"mute_or_unmute"}:
        use(board_after(*commands), name)

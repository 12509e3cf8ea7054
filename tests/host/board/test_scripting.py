import re
import subprocess
import sys
from pathlib import Path

import pytest

import hanoi
from hanoi.board.client import Board
from hanoi.protocol.serial_link import SerialLink
from support.boards import virtual

pytest_plugins = ["pytester"]
PAGE = (Path(__file__).parents[3] / "docs/scripting.md").read_text()
SCRIPT, TEST = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_the_pages_script_prints_what_the_page_says():
    assert f"```text\n{python(SCRIPT).stdout}```" in PAGE


def test_the_pages_ci_job_passes_with_its_test(pytester):
    pytester.makepyfile(test_exhibit=TEST)
    pytester.makefile(".toml", hanoi="[puzzle]\ndisks = 4\n")
    commands = re.findall(r"- run: ((?:hanoi|pytest) .*)", PAGE)
    assert len(commands) == 2
    for command in commands:
        assert pytester.run(sys.executable, "-m", *command.split()).ret == 0


def test_importing_loads_little_and_no_use_touches_builtins():
    code = """
import builtins, sys
before = dict(vars(builtins))
import hanoi
print([name for name in sys.modules if name.startswith(("hanoi", "click", "pydantic", "serial"))])
hanoi.connect("virtual", real_time=False).verify(3)
print(vars(builtins) == before)
"""
    assert python(code).stdout == "['hanoi']\nTrue\n"


def test_every_export_exists_and_is_declared_for_type_checkers():
    declared = re.findall(r"import (\w+) as", Path(hanoi.__file__).read_text())
    assert sorted(declared) == hanoi.__all__
    assert all(getattr(hanoi, name).__name__ == name for name in declared)


def test_status_is_typed_and_knows_every_field():
    board = virtual(servos={"kind": "pointer"})
    statuses = [board.status()]
    for command in "mode clock", "play 3", "press A":
        board.send(command)
        statuses.append(board.status())
    show, clock, game, holding = statuses
    assert (show.mode, show.disks, show.move, show.next) == ("show", 5, 0, (1, "A", "C"))
    assert (clock.left, game.held, holding.held, game.move_ms) == (2**64 - 1, None, "A", None)
    assert show.as_json()["pulses_us"] == show.pulses_us == (int(show.fields["pulses_us"]),)
    assert [
        name for status in statuses for name in status.fields if not hasattr(status, name)
    ] == []


@pytest.mark.parametrize(
    "leds",
    [
        {"order": "BRG", "skip": [1, 0, 2]},
        {"layout": "matrix", "width": 32, "height": 32, "order": "GRBW", "max_ma": 5000},
    ],
)
def test_leds_are_the_bytes_last_sent(leds):
    board = virtual(leds=leds)
    board.pause()
    board.wait(0.1)
    order = leds["order"]
    for wire, colours in zip(board.link.strips.wires, board.leds(), strict=True):
        pixels = [wire[at : at + len(order)] for at in range(0, len(wire), len(order))]
        white = [sum(pixel[3:]) for pixel in pixels]
        assert colours == [
            tuple(pixel[order.index(channel)] + extra for channel in "RGB")
            for pixel, extra in zip(pixels, white, strict=True)
        ]
    assert any(map(any, board.leds()[0]))


@pytest.mark.parametrize("port", ["virtual", "emulated"])
def test_buttons_and_power_of_a_simulated_board(port):
    with hanoi.connect(port, real_time=False) as board:
        board.play(3)
        board.press("A")
        board.press("c")
        assert board.status().position == "CAA"
        board.wait(0.5)
        board.press("A", seconds=0.8)
        assert [str(event) for event in board.events(0) if event.move][-2:] == [
            "move 1 1:A->C",
            "back 0 1:C->A",
        ]
        board.power_cycle()
        assert board.status().mode == "show"


def test_misuse_is_a_clear_error():
    board = virtual()
    for call in (
        lambda: board.press("D"),
        lambda: board.verify(65),
        lambda: board.verify(3, count=0),
        lambda: board.verify(3, start=-1),
        lambda: board.verify(4, position="ABC"),
        lambda: hanoi.solve(3, "A", "A"),
        lambda: Board(SerialLink("loop://")).power_cycle(),
    ):
        with pytest.raises(hanoi.InputError):
            call()
    with pytest.raises(hanoi.RefusedError, match="K must be"):
        board.seek(32)

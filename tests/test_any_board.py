"""What holds on every board. With --port these run on a real Pico, and change its puzzle."""

import pytest

from hanoi.board.bench import bench
from hanoi.board.connect import connect
from hanoi.errors import RefusedError
from hanoi.puzzle.moves import Task
from hanoi.verify.running import check_status
from hanoi.verify.stages import verify
from hanoi.verify.stream import Window
from support.boards import heard


def pytest_generate_tests(metafunc):
    port = metafunc.config.getoption("--port")
    metafunc.parametrize("port", [port] if port else ["virtual", "emulated"], scope="module")


@pytest.fixture(scope="module")
def board(port):
    with connect(port, real_time=False) as board:
        board.send("pause")
        yield board


def where(board):
    status = board.send("status")
    return int(status["move"]), status["position"], status["next"]


def test_seek_step_and_back(board):
    for command in "new 6 A B", "seek 49":
        board.send(command)
    assert where(board) == (49, "CAAABB", "2:A->B")
    board.send("step")
    assert where(board) == (50, "CBAABB", "1:C->B")
    board.send("back")
    assert where(board) == (49, "CAAABB", "2:A->B")


@pytest.mark.parametrize("number", [2**30, 2**32, 2**63, 2**64 - 1])
def test_moves_are_numbered_past_every_integer_limit(board, number):
    events = heard(board)
    for command in "new 64", f"seek {number - 1}":
        board.send(command)
    check_status(status := board.status())
    board.send("step")
    assert list(events) == [f"move {number} {status.next}"]
    check_status(board.status())


@pytest.mark.parametrize(
    "window",
    [
        Window.of(Task("B" * 11, "A")),
        Window.of(Task("CABBACBCAABC", "B")),
        Window.of(Task("ABCCBAAC" * 8, "A"), 2**62 + 12345, 3000),
    ],
)
def test_verify_leaves_the_puzzle_alone(board, window):
    board.wait(0.05)  # the status has the LEDs' level, which follows a new puzzle by a frame
    before = board.send("status")
    verdict = verify(board.exchange, board.info, window)
    assert (verdict.wrong, verdict.moves) == (None, window.count)
    assert verdict.rehearsed.pictures > verdict.rehearsed.moves > 20
    assert board.send("status") == before


@pytest.mark.parametrize(
    "command",
    ["seek", "seek -1", "seek 1e3", "seek " + "9" * 40, "new 65", "new 3 A A", "new ABD", "pace 0"]
    + ["pace 5 5", "dance", "jog swing 1500", "confirm", "undo", "play CCC", "clock 5 4 1000"],
)
def test_bad_commands_are_refused_and_change_nothing(board, command):
    board.wait(0.05)  # the brightness follows a change of puzzle by a frame
    before = board.view().status.fields
    with pytest.raises(RefusedError):
        board.send(command)
    assert board.view().status.fields == before


def test_a_person_can_type_commands(board):
    board.wait(0.05)
    board.link.write(b"\xff\xfe junk\r\nNEW 4\rseek 77\x7f\r\nerror echoed\nstatus\r")
    text = b""
    while b"move_ms" not in text:
        assert (data := board.link.read(5))
        text += data
    lines = text.decode().splitlines()
    assert [line.split()[0] for line in lines] == ["error", "ok", "ok", "ok"]
    assert "position=BBBA " in lines[3]


def test_the_clock_takes_a_date(board):
    board.send("clock -3000000000 1700000000 700")
    board.wait(0.3)
    status = board.send("status")
    board.send("mode show")
    board.send("pause")
    assert int(status["move"]) - 4_700_000_000_000 // 700 in (0, 1)
    assert int(status["ends_year"]) == pytest.approx(0.7 * 584_554_049_253 + 1875, abs=2)
    assert board.send("faults").notes == []


def test_bench_reports_and_the_loop_allocates_nothing(board):
    board.send("run")
    figures = bench(board)
    assert figures["solver_moves_per_s"] > 0
    assert figures["loop_allocated_bytes"] == (0 if figures["cpu_hz"] else None)

import json
import random
import tracemalloc

import pytest

from hanoi.board import discovery
from hanoi.board.client import Board
from hanoi.errors import FirmwareStoppedError, LinkError
from hanoi.protocol.exchange import Exchange
from hanoi.puzzle import reference
from hanoi.puzzle.judge import Judge, WrongMoveError
from hanoi.puzzle.moves import Task
from hanoi.verify.stream import Window, verify
from hanoi_firmware.core.bulk import BulkSolver
from support.boards import run, virtual
from support.links import FaultyLink

TASK = Task("A" * 14, "C")


def plant(monkeypatch, at, change):
    """Make the firmware's solver misbehave when it comes to move `at`."""
    fill = BulkSolver.fill

    def faulty(self, buffer, offset, limit):
        ahead = at - 1 - int.from_bytes(self.made(), "little")
        if ahead:
            return fill(self, buffer, offset, min(limit, ahead) if ahead > 0 else limit)
        nibbles = change(self)
        for index, nibble in enumerate(nibbles):
            byte = offset + index // 2
            buffer[byte] = buffer[byte] | nibble if index % 2 else nibble << 4
        return len(nibbles)

    monkeypatch.setattr(BulkSolver, "fill", faulty)


def wrong_peg(solver):
    move = solver.step()
    return [move & 12 | 3 - (move >> 2 & 3) - (move & 3)]


def skipped_move(solver):
    solver.step()
    return [solver.step() & 15]


def stopping_early(solver):
    return []


def legal_detour(solver):
    peg = solver.pegs[0]
    other = next(p for p in range(3) if p != peg and (peg << 2 | p) != solver.peek())
    return [peg << 2 | other, other << 2 | peg, solver.step() & 15]


@pytest.mark.parametrize("at", [1, 2, 1024, 4096, 9001, 16382])
@pytest.mark.parametrize("fault", [wrong_peg, skipped_move, stopping_early, legal_detour])
def test_a_planted_fault_fails_at_its_move(monkeypatch, fault, at):
    plant(monkeypatch, at, fault)
    result = run("verify", "--port", "virtual", "--disks", 14, "--json")
    report, towers = (
        json.loads(result.stdout),
        json.loads(run("state", 14, at - 1, "--json").stdout),
    )
    assert (result.exit_code, report["ok"], report["moves"]) == (1, False, at - 1)
    assert report["failure"]["move"] == at
    assert report["failure"]["expected"] == towers["next"] != report["failure"]["got"]
    assert report["failure"]["towers"] == {peg: towers[peg] for peg in "ABC"}


def test_a_move_after_the_end_fails(monkeypatch):
    plant(monkeypatch, 8, lambda solver: [0b1000])
    result = run("verify", "--port", "virtual", "--disks", 3)
    assert result.exit_code == 1
    assert "Wrong at move 8: it is too many" in result.stdout


@pytest.mark.parametrize(("number", "position"), [(3, "CA"), (4, "CC")])
def test_the_boards_own_towers_and_count_are_checked(number, position):
    judge = Judge(Task("AA", "C"), 0)
    judge.take("126", 0)
    with pytest.raises(WrongMoveError, match="towers that the board reports"):
        judge.finish(3, number, position)


def test_right_moves_with_wrong_numbers_fail():
    with pytest.raises(WrongMoveError, match="numbered move 1 as 2"):
        Judge(Task("AA", "C"), 0).take("126", 1)


def outcomes_over_faulty_links(seeds):
    board = virtual(leds={"height": 2})
    board.send("pause")
    for seed in seeds:
        random.seed(seed)
        link = FaultyLink(board.link, seed)
        try:
            verdict = verify(Exchange(link, timeout_s=0.8), Window.of(TASK))
        except LinkError:
            yield "no verdict", link.faults
        else:
            yield (verdict.wrong.number if verdict.wrong else verdict.moves), link.faults


def test_a_thousand_faulty_links_give_no_wrong_verdict():
    outcomes = list(outcomes_over_faulty_links(range(1000)))
    assert {outcome for outcome, _ in outcomes} <= {2**14 - 1, "no verdict"}
    assert sum(outcome != "no verdict" and faults > 0 for outcome, faults in outcomes) > 900


def test_a_faulty_link_never_hides_a_wrong_move(monkeypatch):
    plant(monkeypatch, 9001, wrong_peg)
    assert {outcome for outcome, _ in outcomes_over_faulty_links(range(200))} - {"no verdict"} == {
        9001
    }


def test_endless_empty_blocks_are_no_verdict(monkeypatch):
    board = virtual()
    sender = board.link.device.channel.open_sender()
    send = sender._send
    monkeypatch.setattr("hanoi_firmware.core.bulk.BulkSolver.fill", lambda *_: 1)
    sender._send = lambda kind, tag, *_: send(kind, tag, 0, 0)
    with pytest.raises(LinkError):
        verify(board.exchange, Window.of(TASK))


def test_a_repeated_request_is_carried_out_once():
    board = virtual()
    board.send("pause")
    noisy, steps = Board(FaultyLink(board.link, 7), timeout_s=0.8), 25
    for _ in range(steps):
        noisy.send("step")
    assert noisy.exchange.repeats > 0
    assert board.send("status")["move"] == str(steps)


def test_a_long_window_is_asked_for_in_parts(monkeypatch):
    monkeypatch.setattr("hanoi.protocol.exchange.LONGEST_STREAM_MOVES", 5000)
    assert virtual().verify(14).moves == 2**14 - 1


def test_memory_does_not_grow_with_the_moves():
    peaks = []
    for disks in 22, 14, 22:  # the first run fills the reference solver's caches
        task, judge, number = Task("A" * disks, "C"), Judge(Task("A" * disks, "C"), 0), 0
        tracemalloc.start()
        for digits in reference.runs_of(reference.gather(task)):
            judge.take(digits, number)
            number += len(digits)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[0] < 500_000
    assert peaks[2] < peaks[1] + 50_000


def test_a_host_that_does_not_read_does_not_slow_the_show():
    board = virtual(puzzle={"disks": 20, "move_ms": 20})
    board.link.write(b"help\n" * 20)
    board.link.run_unread(10)
    assert len(board.link.port.outgoing) == 4096
    assert int(board.send("status")["move"]) == pytest.approx(500, abs=10)


def test_no_board_is_no_verdict(monkeypatch):
    monkeypatch.setattr(discovery, "micropython_ports", list)
    monkeypatch.setattr(discovery, "boot_drives", list)
    result = run("verify", "--disks", 3)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "No Pico found" in result.stderr


def test_an_echo_means_the_repl():
    from hanoi.protocol.serial_link import SerialLink

    with pytest.raises(FirmwareStoppedError):
        Board(SerialLink("loop://")).hello()

"""Backing up a board, and restoring it on another."""

import json
import time
from pathlib import Path

import pytest

from hanoi.board.client import Board
from hanoi.errors import LinkError
from hanoi.install.backup import back_up, restore
from hanoi.install.backup_file import Backup
from support.boards import run, virtual
from support.installing import OLD_CONFIG, QUIET, kept, small_bundle
from support.used_pico import UsedPico

WEEK_S = 7 * 86_400
SINCE_S = 1_600_000_000
ARM = json.loads(OLD_CONFIG)["servos"]


@pytest.fixture
def later(monkeypatch):
    """Moves this computer's clock."""
    now = time.time
    monkeypatch.setattr("hanoi.board.clock._next_second", lambda: round(time.time()))
    return lambda seconds: monkeypatch.setattr("time.time", lambda: now() + seconds)


def used(**sections):
    """A clock that has been set to a date, and on which a game has been won."""
    board = virtual(**sections)
    board.send(f"clock {SINCE_S} {int(time.time())} 1000")
    for command in "brightness 9", "play 1", "press A", "press C":
        board.send(command)
    board.wait(10)
    board.send("leave")
    return board


def backed_up(board):
    Path("mine.json").write_bytes(back_up(board.link).encode())
    return Path("mine.json")


def test_a_backup_has_what_is_not_saved_yet_and_disturbs_nothing():
    board = used()
    board.send("play 3")
    board.send("press A")
    files = dict(board.link.flash_files)
    backup = back_up(board.link)
    assert (board.status().held, board.link.flash_files) == ("A", files)
    assert backup.sections[b"C"] not in b"".join(files.values())


@pytest.mark.parametrize("clock", [{}, {"rtc_pins": [8, 9]}])
def test_a_clock_makes_up_the_time_since_its_backup(plug_in, later, clock):
    old = used(clock=clock)
    pico, before, scores = plug_in(), old.status(), old.send("scores")
    backed_up(old)
    later(WEEK_S)
    result = run("restore", "mine.json")
    assert result.exit_code == 0, result.output
    new = Board(pico)
    status = new.status()
    assert status.move - before.move == pytest.approx(WEEK_S, abs=8)
    assert (status.mode, status.brightness, new.send("scores")) == ("clock", 9, scores)
    assert (scores["wins"], status.rtc) == ("1", before.rtc)


def test_a_new_clock_module_with_a_wrong_time_does_not_move_the_count(later):
    module = {"rtc_pins": [8, 9]}
    backup, new = back_up(used(clock=module).link), virtual(clock=module)
    new.send("time 4000000000")
    later(WEEK_S)
    restore(new.link, small_bundle(), backup, QUIET)
    assert new.status().move == pytest.approx(time.time() - SINCE_S, abs=20)
    new.send(f"time {SINCE_S + 10**9}")  # the clock still knows the date of its move 0
    assert new.status().move == 10**9


def test_a_small_clock_makes_up_whole_laps(later):
    old = virtual(puzzle={"mode": "clock", "disks": 3, "move_ms": 60_000})
    backup, pico = back_up(old.link), UsedPico()
    later(5 * (7 * 60 + 3) + 4.5 * 60)
    restore(pico, small_bundle(), backup, QUIET)
    assert Board(pico).status().move == 4


@pytest.mark.parametrize(
    ("servos", "why"), [(ARM, "never-confirmed"), ({"kind": "pointer"}, "restarted")]
)
def test_a_restore_never_starts_servos(plug_in, servos, why):
    old = virtual(servos=servos, puzzle={"disks": 3})
    old.send("confirm" if servos is ARM else "run")
    old.wait(5)
    pico = plug_in()
    backed_up(old)
    for _ in "onto a bare board", "onto one whose servos are running":
        result = run("restore", "mine.json", "--yes")
        assert result.exit_code == 0, result.output
        new = Board(pico)
        new.wait(5)
        assert (new.status().why, pico.firmware.pulses.widths_us) == (why, [0, 0, 0])
        assert new.exchange.config()["servos"] == old.exchange.config()["servos"]
        new.send("confirm" if servos is ARM else "run")
        new.wait(5)
        assert new.status().move > old.status().move


def test_a_damaged_file_changes_nothing_but_other_line_ends_do_not_matter(plug_in):
    whole, pico = backed_up(used()).read_bytes(), plug_in()
    edits = [whole.replace(b'"disks": 5', b'"disks": 6'), whole[:-30], b"", b"[]", b"[" * 10**6]
    edits += [whole[:at] + b"#" + whole[at + 1 :] for at in range(0, len(whole), 97)]
    for damaged in edits:
        Path("mine.json").write_bytes(damaged)
        result = run("restore", "mine.json")
        assert (result.exit_code, "damaged" in result.stderr, pico.now_s()) == (2, True, 0)
    from_notepad = whole.decode().replace("\n", "\r\n").encode("utf-8-sig")
    assert Backup.decode(from_notepad, "").encode() == whole


def test_a_boards_own_clock_is_replaced_only_after_a_yes_and_is_kept(plug_in):
    pico, first = plug_in(), back_up(used().link)
    restore(pico, small_bundle(), first, QUIET)
    backed_up(virtual())
    files = pico.files
    assert (run("restore", "mine.json").exit_code, pico.files) == (2, files)
    assert run("restore", "mine.json", "--yes").exit_code == 0
    assert Board(pico).send("scores")["wins"] == "0"
    [path] = kept("hanoi-backup-*.json")
    assert Backup.decode(path.read_bytes(), "").sections[b"G"] == first.sections[b"G"]


def test_a_board_whose_firmware_has_stopped_is_backed_up_from_its_files(plug_in):
    plug_in(used().link.flash_files)
    Path("notes.txt").write_text("mine")
    assert run("backup", "-o", "notes.txt").exit_code == 2
    assert run("backup", "-o", "mine.json").exit_code == 0
    first = Path("mine.json").read_bytes()
    assert Backup.decode(first, "").sections.keys() >= {b"C", b"G"}
    assert run("backup", "-o", "mine.json", "-p", "virtual").exit_code == 0
    assert kept("mine.json")[0].read_bytes() == first
    plug_in()
    assert "nothing to back up" in run("backup").stderr


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_restore_cut_anywhere_is_finished_by_the_next():
    backup = back_up(used().link)
    for scripts in range(0, 1000, 3):
        pico = UsedPico(sectors=64)
        pico.scripts_until_unplugged = scripts
        try:
            restore(pico, small_bundle(), backup, QUIET)
            break
        except LinkError:
            pico.reconnect()
        restore(pico, small_bundle(), backup, QUIET)
        assert Board(pico).send("scores")["wins"] == "1"
    assert scripts > 30

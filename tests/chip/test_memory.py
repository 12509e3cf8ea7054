"""A Pico W has the least RAM. benchmarks/memory.py has the figures, and the long runs."""

import pytest

from hanoi.errors import RefusedError
from support import memory


def test_the_fullest_config_serves_commands_watch_and_verify():
    board = memory.pico_w(memory.FULLEST)
    memory.one_round(board, 0)
    assert board.send("faults").notes == []


def test_a_matrix_with_sound_keeps_60_kb_and_gets_back_what_a_vanished_host_held():
    board = memory.pico_w(memory.MATRIX_WITH_SOUND)
    assert board.verify(3).ok
    free_bytes = memory.free_bytes(board)
    assert free_bytes >= 60_000
    for command in "help", "journal on", "rehearse 0 RR", "pause", "pace 60000":
        board.send(command)
    board.wait(15.5)
    with pytest.raises(RefusedError, match="no rehearsal is running"):
        board.exchange.fetch("rehearsal 0")
    board.send("journal off")
    assert memory.free_bytes(board) > free_bytes - 1500  # new names are never freed

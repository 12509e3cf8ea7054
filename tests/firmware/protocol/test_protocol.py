import pytest

from hanoi.errors import RefusedError
from hanoi.protocol.framing import Block, Decoder, Line, seal
from hanoi_firmware.commands import help as help_topic
from hanoi_firmware.commands import load_topic
from hanoi_firmware.core.mover import Mover
from hanoi_firmware.parts import Parts
from hanoi_firmware.saving.slots import Slots
from hanoi_firmware.selftest.rehearsal import Rehearsal
from support.boards import command_names, virtual


def typed(board, data):
    board.link.write(data)
    text = b""
    while more := board.link.read(0.1):
        text += more
    return text


@pytest.fixture
def board():
    board = virtual()
    board.send("pause")
    return board


@pytest.mark.parametrize("line", [b"seek 2+3", b"seek +3", b"seek 3+", b"seek 2\x003", b"se+ek 3"])
def test_no_byte_inside_a_line_is_dropped(board, line):
    assert typed(board, line + b"\n").startswith(b"error")
    assert board.send("status")["move"] == "0"


@pytest.mark.parametrize("ending", [b"\r", b"\n", b"\r\n", b"\r\0", b"\r\0\n"])
def test_any_line_ending_works(board, ending):
    assert typed(board, b"step" + ending + b"step" + ending).count(b"ok\r\n") == 2


def test_a_refused_stream_leaves_the_running_one(board):
    data = typed(board, seal("@1 stream 0 7 3") + seal("@2 stream 8 1 3") + b"++")
    blocks = [frame for frame in Decoder().feed(data) if isinstance(frame, Block)]
    assert [(block.kind, block.tag) for block in blocks] == [(b"M", 1), (b"E", 1)]


def test_a_reply_of_any_length_arrives_whole(board, monkeypatch):
    usual = len(board.send("help").notes)
    monkeypatch.setattr(help_topic, "HELP", help_topic.HELP + ("x" * 70,) * 200)
    assert len(board.send("help").notes) == usual + 200


@pytest.mark.parametrize("name", command_names())
def test_every_command_can_be_loaded_and_has_a_line_of_help(name):
    assert name in load_topic(name.split()[0]).handlers
    assert any(line.startswith(f"{name} ") for line in help_topic.HELP)


def test_a_config_that_is_longer_than_a_block_arrives_whole():
    panels = {"tiles": [32, 32], "tiles_turned": list(range(1, 1025)), "max_ma": 4000}
    board = virtual(leds={"layout": "matrix", "width": 32, "height": 32, **panels})
    assert board.exchange.config()["leds"]["tiles_turned"] == panels["tiles_turned"]


def run_out_of_memory(monkeypatch, owner, name, times):
    """The next calls of a method raise MemoryError."""
    method, failures = getattr(owner, name), [MemoryError] * times

    def short_of_memory(*arguments):
        if failures:
            raise failures.pop()
        return method(*arguments)

    monkeypatch.setattr(owner, name, short_of_memory)


def jobs_of(board):
    return {job.name for job in board.link.device.channel.jobs.running}


def test_a_save_that_lacks_memory_takes_it_from_the_host(board, monkeypatch):
    run_out_of_memory(monkeypatch, Slots, "store", 2)
    board.send("journal on")
    board.send("brightness 77")
    board.wait(2.5)
    assert jobs_of(board) == set()
    board.link.power_cycle()
    assert board.send("status")["brightness"] == "77"


def test_a_rehearsal_that_lacks_memory_ends_and_says_so(board, monkeypatch):
    run_out_of_memory(monkeypatch, Rehearsal, "take_turn", 1)
    board.send("rehearse 0 R")
    board.wait(0.1)
    with pytest.raises(RefusedError, match="memory"):
        board.exchange.fetch("rehearsal 0")
    assert board.verify(3).ok


def test_a_command_that_lacks_memory_is_repeated_only_if_that_is_safe(board, monkeypatch):
    run_out_of_memory(monkeypatch, Parts, "report", 2)
    assert board.send("status")["move"] == "0"
    run_out_of_memory(monkeypatch, Mover, "resume", 1)  # which `step` calls after its move
    with pytest.raises(RefusedError, match="not enough free memory"):
        board.send("step")
    assert board.send("status")["move"] == "1"


def test_a_job_ends_when_it_is_not_read_even_if_other_commands_come(board):
    board.send("journal on")
    board.send("rehearse 0 R")
    for _ in range(16):
        board.exchange.fetch("journal 0")
        board.wait(1)
    assert jobs_of(board) == {"journal", "blocks"}
    board.wait(15)
    assert jobs_of(board) == set()


def test_a_view_never_splits_an_event(board):
    frames = list(Decoder().feed(typed(board, seal("@1 step") + seal("@2 view"))))
    assert frames[0] == Line("* move 1 1:A->C")
    assert [type(frame) for frame in frames] == [Line, Line, Block, Line]

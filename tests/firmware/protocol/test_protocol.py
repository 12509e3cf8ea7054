import pytest

from hanoi.protocol.framing import Block, Decoder, Line, seal
from hanoi_firmware.commands import help as help_topic
from hanoi_firmware.commands import load_topic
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
    monkeypatch.setattr(help_topic, "HELP", help_topic.HELP + ("\n" + "x" * 70) * 200)
    assert len(board.send("help").notes) == usual + 200


@pytest.mark.parametrize("name", command_names())
def test_every_command_can_be_loaded_and_has_a_line_of_help(name):
    assert name in load_topic(name.split()[0]).handlers
    assert f"\n{name} " in f"\n{help_topic.HELP}"


def test_a_view_never_splits_an_event(board):
    frames = list(Decoder().feed(typed(board, seal("@1 step") + seal("@2 view"))))
    assert frames[0] == Line("* move 1 1:A->C")
    assert [type(frame) for frame in frames] == [Line, Line, Block, Line]

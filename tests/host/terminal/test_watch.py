import asyncio
import errno
import socket
import threading
from contextlib import contextmanager

import pytest
from PIL import Image, ImageSequence

from hanoi.board.connect import connect
from hanoi.board.remote import Remote
from hanoi.bringup.doctor import check_wiring, examine
from hanoi.errors import LinkError
from hanoi.protocol.serial_link import SerialLink
from hanoi.simulators.server import Tcp, serve
from hanoi.simulators.virtual import VirtualBoard
from hanoi.terminal.watch import WatchApp
from hanoi.terminal.widgets import Lights, SeekBar
from support.boards import config, run, served, virtual
from support.watching import screen, until


def test_watch_by_keys_and_mouse():
    async def use(remote):
        async def expect(**facts):
            await until(lambda: remote.view.status.fields.items() >= facts.items())

        app = WatchApp(remote)
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.press("space")
            await expect(state="paused")
            await pilot.press("up")
            await expect(disks="6", move="0")
            await pilot.press("right", "right", "left", "plus")
            await expect(move="1", move_ms="750")
            await pilot.press("g", "4", "9", "enter")
            await expect(move="49")
            assert all(text in screen(app) for text in ("110001", "Time left 10 seconds", "q quit"))
            await pilot.click(SeekBar, offset=(79, 0))
            await expect(move="63")
            await pilot.mouse_down(SeekBar, offset=(0, 0))
            await pilot.hover(SeekBar, offset=(40, 0))
            await pilot.mouse_up(SeekBar, offset=(40, 0))
            await expect(move="32")
            await pilot.press("left_square_bracket")
            await expect(move="30")
            await pilot.click("#keys", offset=(22, 0))
            await expect(move="31")
            await pilot.press("p", "a")
            await expect(mode="play", held="A")
            await pilot.click(Lights, offset=(24, 5))
            await expect(position="BAAAAA")
            assert "Moves made 1, moves left 62" in screen(app)
            await pilot.press("h")
            await until(lambda: "Hint: move disk 2 from A to C" in screen(app))
            await pilot.press("u")
            await expect(position="AAAAAA")
            for size in (20, 6), (200, 60), (80, 24):
                await pilot.resize_terminal(*size)
                await pilot.pause(0.1)
            assert "Right: " in screen(app)

    with Remote(lambda: connect("virtual")) as remote:
        asyncio.run(use(remote))


@contextmanager
def plugged_in(board, tcp_port):
    stop = threading.Event()
    thread = threading.Thread(target=serve, args=(board, Tcp(tcp_port), stop))
    thread.start()
    yield
    stop.set()
    thread.join()


def test_watch_reconnects():
    with socket.create_server(("127.0.0.1", 0)) as free:
        tcp_port = free.getsockname()[1]
    board = VirtualBoard(config().for_board())
    remote = Remote(lambda: connect(f"socket://127.0.0.1:{tcp_port}"))
    with plugged_in(board, tcp_port):
        remote.__enter__()

    async def use():
        app = WatchApp(remote)
        async with app.run_test() as pilot:
            await until(lambda: "Reconnecting" in screen(app))
            with plugged_in(board, tcp_port):
                await until(lambda: remote.connected)
                await pilot.press("end")
                await until(lambda: "Move 31 of 31" in screen(app))
                remote.__exit__()

    asyncio.run(use())


def test_watch_without_a_terminal_follows_one_solution():
    result = run("watch", "--port", "virtual", "--disks", 2, "--move-ms", 300)
    assert result.exit_code == 0
    assert "Move 3 of 3" in result.stdout
    assert result.stdout.splitlines()[-1].startswith("Right")


def test_record_plays_at_the_boards_speed(tmp_path):
    options = "--disks", 2, "--move-ms", 400, "-o", tmp_path / "a.gif"
    assert run("record", "--port", "virtual", *options).exit_code == 0
    durations = [
        frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))
    ]
    assert len(durations) > 50
    assert sum(durations) == pytest.approx(4800, abs=100)


@pytest.mark.parametrize("how", [[], ["--tcp", "0"]])
def test_sim_serves_one_program_after_another(how):
    with served(*how) as port:
        assert run("send", "--port", port, "new", 9).exit_code == 0
        assert run("verify", "--port", port, "--disks", 17).exit_code == 0
        assert "virtual board" in run("flash", "--port", port).stderr
        assert "9 disks" in run("status", "--port", port).stdout


def test_doctor_explains_a_busy_port():
    with served() as port, SerialLink(port):
        result = run("doctor", "--port", port)
    assert result.exit_code == 2
    assert "is busy" in result.stderr


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (OSError(errno.EACCES, "denied"), "dialout"),
        (OSError("could not open port 'COM3': PermissionError(13, 'Access is denied.')"), "busy"),
        (OSError("could not open port 'COM3': FileNotFoundError(2, 'Not found.')"), "no port"),
    ],
)
def test_a_port_that_will_not_open_is_explained(monkeypatch, error, advice):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr("serial.serial_for_url", refuse)
    with pytest.raises(LinkError, match=advice):
        SerialLink("COM3")


@pytest.mark.parametrize(("name", "value"), [("PROTOCOL", 99), ("VERSION", "0.0.1")])
def test_doctor_explains_other_firmware(monkeypatch, name, value):
    board = virtual()
    monkeypatch.setattr(f"hanoi_firmware.commands.reports.{name}", value)
    assert any(not healthy and "hanoi flash" in text for healthy, text in examine(board))


def test_doctor_lights_each_tower_and_echoes_buttons():
    board, said, lit = virtual(), [], []

    def on_frame(wires):
        lit.extend(
            (peg, wire[:3].index(76))
            for peg, wire in enumerate(wires)
            if sum(map(any, wires)) == 1 and any(wire)
        )
        board.link.buttons.closed = 4 * (len(lit) // 100 == 1)

    board.link.strips.on_frame = on_frame
    check_wiring(board, 1, said.append)
    assert list(dict.fromkeys(lit)) == [(peg, byte) for peg in range(3) for byte in (1, 0, 2)]
    assert said.count("Button C (GP12) pressed") == 1
    assert board.send("status")["mode"] == "show"


def test_a_package_replaces_no_strangers_files(tmp_path):
    (tmp_path / "main.py").write_text("mine")
    assert run("package", "-o", tmp_path).exit_code == 2
    assert [run("package", "-o", tmp_path / "new").exit_code for _ in range(2)] == [0, 0]

"""As a user would do it: separate programs, over a pty."""

import json

from hanoi.install.repl import Repl
from hanoi.protocol.serial_link import SerialLink
from support.boards import run, served


def test_a_bare_board_is_flashed_verified_and_repaired(tmp_path):
    with served("--port", "emulated", "--bare") as port:
        doctor_sees_a_bare_board(port)
        flash_then_verify(port, tmp_path)
        for start in "2^30-5000", "2^32-5000", "2^63-5000", "2^64-10001":
            verify_a_window_of_64_disks(port, start)
        flashing_again_repairs_and_keeps_config_and_progress(port)


def doctor_sees_a_bare_board(port):
    with SerialLink(port) as link:
        repl = Repl(link)
        repl.write("main.py", b"print('mine')\n")
        repl.restart()
    result = run("doctor", "--port", port)
    assert result.exit_code == 2
    assert "MicroPython 1." in result.stdout
    assert "not installed" in result.stdout


def flash_then_verify(port, tmp_path):
    (tmp_path / "hanoi.toml").write_text("[puzzle]\ndisks = 7\nmove_ms = 3600000")
    result = run("flash", "--port", port, "--config", tmp_path / "hanoi.toml")
    assert result.exit_code == 0, result.output
    assert "main.backup1.py" in result.stderr
    result = run("verify", "--port", port, "--disks", 16, "--json", "--timeout", 60)
    assert json.loads(result.stdout).items() >= {"ok": True, "moves": 65535}.items()


def verify_a_window_of_64_disks(port, start):
    window = "--disks", 64, "--start", start, "--count", 10_000
    result = run("verify", "--port", port, *window, "--json", "--timeout", 60)
    assert json.loads(result.stdout).items() >= {"ok": True, "moves": 10_000}.items()


def flashing_again_repairs_and_keeps_config_and_progress(port):
    assert run("send", "--port", port, "seek", 99).exit_code == 0
    with SerialLink(port) as link:
        repl = Repl(link)
        assert repl.read("main.backup1.py") == b"print('mine')\n"
        repl.write("lib/hanoi_firmware/serial.mpy", b"cut short")
        repl.write("lib/hanoi_firmware/device.py", b"stale")
    result = run("flash", "--port", port)
    assert result.exit_code == 0, result.output
    assert "Copying 1 of" in result.stderr
    assert "main.backup" not in result.stderr
    status = json.loads(run("status", "--port", port, "--json").stdout)
    assert (status["disks"], status["move"], status["move_ms"]) == (7, 99, 3_600_000)
    assert run("doctor", "--port", port).exit_code == 0

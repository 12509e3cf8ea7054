"""One command for several boards, and boards' names."""

import json
import threading
import time
from pathlib import Path

import pytest
from serial.tools.list_ports_common import ListPortInfo

from hanoi.board import discovery
from hanoi.errors import LinkError
from hanoi.image import firmware
from hanoi.simulators.virtual import VirtualBoard
from support.boards import config, run
from support.installing import flash
from support.used_pico import UsedPico


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """A USB hub. Put stand-in boards in this dict, by port. Each has its own serial number."""
    boards = {}

    def comports():
        ports = [ListPortInfo(port, skip_link_detection=True) for port in boards]
        for port in ports:
            port.vid, port.pid, port.serial_number = 0x2E8A, 5, f"{id(boards[port.device]):x}"
        return ports

    def open_port(port):
        if port not in boards:
            raise LinkError(f"There is no port {port}.")
        return boards[port]

    monkeypatch.setattr(discovery.list_ports, "comports", comports)
    monkeypatch.setattr(discovery, "_ROOT", tmp_path)
    monkeypatch.setattr("hanoi.board.connect.SerialLink", open_port)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "my data")
    monkeypatch.chdir(tmp_path)
    return boards


def running(**sections):
    return VirtualBoard(config(**sections).for_board(), real_time=False)


@pytest.mark.parametrize(
    "command",
    [["status"], ["send", "pause"], ["verify", "--disks", 5], ["clock", "--since", "2020-01-01"]],
)
def test_a_bad_board_gets_a_row_and_sets_the_exit_status(hub, monkeypatch, command):
    monkeypatch.setattr("hanoi.board.clock._next_second", lambda: int(time.time()))
    hub |= {"COM3": running(), "COM4": running()}
    result = run(*command, "-p", "COM3", "-p", "COM9", "-p", "COM4")
    rows = [row.split()[:2] for row in result.stdout.splitlines()]
    assert (result.exit_code, rows) == (2, [["COM3", "ok"], ["COM9", "ERROR"], ["COM4", "ok"]])
    result = run(*command, "--all", "--json")
    rows = [(row["board"], row["ok"]) for row in json.loads(result.stdout)]
    assert (result.exit_code, rows) == (0, [("COM3", True), ("COM4", True)])


def test_boards_work_side_by_side(hub):
    all_have_started = threading.Barrier(3, timeout=20)
    for port in "COM3", "COM4", "COM5":
        hub[port] = running()
        hub[port].close = all_have_started.wait
    assert run("status", "--all").exit_code == 0


def test_a_name_follows_its_board_to_another_port(hub):
    hub |= {"COM3": running(puzzle={"disks": 3}), "COM4": running(puzzle={"disks": 4})}
    assert run("name", "Lobby", "-p", "COM3").exit_code == 0
    hub["COM3"], hub["COM4"] = hub["COM4"], hub["COM3"]
    assert "3 disks" in run("status", "-p", "LOBBY").stdout
    assert run("name").stdout == "lobby      COM4\n(no name)  COM3\n"
    assert run("send", "--all", "off").stdout == "COM3   ok\nlobby  ok\n"
    assert "the same board" in run("status", "-p", "lobby", "-p", "COM4").stderr
    del hub["COM4"]
    assert "not plugged in: lobby" in run("status", "--all").stderr
    assert "lobby  ERROR  The board called" in run("status", "-p", "lobby", "-p", "COM3").stdout
    assert run("name", "lobby").exit_code == run("status", "-p", "lobby").exit_code == 0
    assert run("name", "hall", "-p", "lobby").exit_code == 0
    assert run("name").stdout == "hall  COM3\n"
    assert run("name", "hall", "--forget").exit_code == 0
    for refused in ["hall", "--forget"], ["com7"], ["virtual"], ["a b"], ["x", "-p", "COM9"]:
        assert run("name", *refused).exit_code == 2
    assert run("name").stdout == "(no name)  COM3\n"


def test_a_question_is_asked_once_and_no_board_gets_anothers_calibration(hub, monkeypatch):
    def used(pegs_us):
        settings = config(servos={"kind": "pointer", "pegs_us": pegs_us}).for_board()
        return UsedPico(firmware.bundle() | {"hanoi.json": settings})

    monkeypatch.setattr("hanoi.cli.terminal_io.is_terminal", lambda: True)
    hub |= {"COM3": used([1100, 1500, 1900]), "COM4": used([1200, 1400, 1800]), "COM5": UsedPico()}
    text = '[leds]\nmax_ma = 900\n[servos]\nkind = "pointer"\npegs_us = [1100, 1500, 1900]'
    result = flash(text, "--all", stdin="n\n")
    assert (result.exit_code, result.stdout.count("Nothing was changed")) == (2, 3)
    result = flash(text, "--all", stdin="y\n")
    assert (result.exit_code, result.stderr.count("[y/N]")) == (0, 1), result.output
    held = [json.loads(board.files["hanoi.json"]) for board in hub.values()]
    assert [settings["leds"]["max_ma"] for settings in held] == [900] * 3
    assert [settings["servos"]["pegs_us"] for settings in held] == [
        [1100, 1500, 1900],
        [1200, 1400, 1800],
        [],
    ]
    assert len(list(Path("my data").rglob("hanoi.toml"))) == 2

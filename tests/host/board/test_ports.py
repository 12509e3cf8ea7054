"""Finding a board, and reaching it through every kind of port."""

import errno
import fcntl
import os
import socket
import termios
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
import serial.rfc2217
from serial.tools.list_ports_common import ListPortInfo

from hanoi.board import discovery
from hanoi.protocol.serial_link import BUSY_NOTICE, SerialLink
from hanoi.simulators.server import Pty, Tcp, serve
from hanoi.simulators.virtual import VirtualBoard
from support.boards import config, run, served
from support.used_pico import UsedPico


@pytest.fixture
def computer(monkeypatch, tmp_path):
    """A computer with nothing plugged in, whose root folder is tmp_path. Gives its list of ports."""
    ports = []
    monkeypatch.setattr(discovery.list_ports, "comports", lambda: ports)
    monkeypatch.setattr(discovery, "_ROOT", tmp_path)
    monkeypatch.setattr("serial.serial_for_url", lambda *_, **__: pytest.fail("opened a port"))
    return ports


def bootsel_drive(folder, board_id="RPI-RP2"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\r\nBoard-ID: {board_id}\r\n")
    return folder


@pytest.mark.parametrize("command", ["flash", "status", "doctor", "config", "uninstall"])
def test_another_makers_port_is_listed_but_never_opened(computer, command):
    computer += [ListPortInfo(name, skip_link_detection=True) for name in ("COM7", "COM1")]
    computer[0].vid, computer[0].pid, computer[0].description = 0x239A, 0x80F2, "Feather RP2040"
    result = run(command)
    assert result.exit_code == 2
    assert "No Pico found" in result.stderr
    assert "--port COM7   (Feather RP2040, USB id 239a:80f2)" in result.stderr
    assert "COM1" not in result.stderr


@pytest.mark.parametrize(
    "folder", ["mnt", "mnt/pico", "Volumes/RPI-RP2 1", "media/me/RPI-RP2", "run/media/me/x"]
)
def test_a_drive_is_found_by_its_content(computer, tmp_path, folder):
    bootsel_drive(tmp_path / "media/me/MICROBIT", "nRF52840-pca10056")
    drive = bootsel_drive(tmp_path / folder)
    assert discovery.boot_drives() == [(drive, "RP2040")]


def test_a_drive_is_found_wherever_linux_has_mounted_it(computer, tmp_path):
    drive = bootsel_drive(tmp_path / "home/my pico", "RP2350")
    (tmp_path / "proc").mkdir()
    place = str(drive).replace(" ", r"\040")
    (tmp_path / "proc/mounts").write_text(f"/dev/sda1 {place} vfat rw 0 0\n")
    assert discovery.boot_drives() == [(drive, "RP2350")]


@pytest.mark.parametrize("name", ["E:", "any folder"])
def test_a_drive_can_be_named(computer, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).mkdir()
    assert "no INFO_UF2.TXT" in run("flash", "--port", name).stderr
    bootsel_drive(tmp_path / name)
    assert "Say which Pico" in run("flash", "--port", name).stderr


def test_an_unmounted_drive_gets_advice_to_mount_it(computer, tmp_path):
    (tmp_path / "dev/disk/by-label").mkdir(parents=True)
    (tmp_path / "dev/sda1").touch()
    (tmp_path / "dev/disk/by-label/RPI-RP2").symlink_to("../../sda1")
    assert f"udisksctl mount -b {tmp_path}/dev/sda1" in run("flash").stderr


def test_a_drive_that_vanishes_after_a_good_copy_is_no_mount_problem(
    computer, tmp_path, monkeypatch
):
    def restart_into_micropython(_):
        computer.append(ListPortInfo("COM4", skip_link_detection=True))
        computer[0].vid, computer[0].pid = 0x2E8A, 0x0005
        raise PermissionError(errno.EACCES, "The device is not ready")

    monkeypatch.setattr("os.fsync", restart_into_micropython)
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr("hanoi.board.connect.SerialLink", lambda _: UsedPico())
    result = run("flash", "--port", bootsel_drive(tmp_path / "E"), "--board", "pico")
    assert result.exit_code == 0, result.output


def test_a_drive_that_cannot_be_written_is_explained_at_once(computer, tmp_path):
    (bootsel_drive(tmp_path / "E") / "micropython.uf2").mkdir()
    assert "udisksctl" in run("flash", "--port", tmp_path / "E", "--board", "pico").stderr


@pytest.mark.parametrize("is_usb", [True, False])
def test_chromium_is_kept_out_of_a_port_and_can_read_it_afterwards(monkeypatch, is_usb):
    def is_exclusive():
        return any(fcntl.ioctl(other_program, 0x80045440, bytes(4)))  # Linux's TIOCGEXCL

    if is_usb:
        monkeypatch.setattr("hanoi.protocol.serial_link._PSEUDO_TERMINALS", ())
    with closing(Pty()) as pty, open(os.open(pty.name, os.O_NOCTTY), "rb") as other_program:
        with SerialLink(pty.name):
            assert is_exclusive() == is_usb
        assert not is_exclusive()
        assert termios.tcgetattr(other_program)[6][termios.VMIN] == 1


def test_windows_is_asked_for_a_buffer_that_holds_the_blocks_in_flight(monkeypatch):
    asked = {}
    monkeypatch.setattr("serial.Serial.set_buffer_size", asked.update, raising=False)
    with closing(Pty()) as pty, SerialLink(pty.name):
        assert asked["rx_size"] > 8 * 4020  # the board accepts requests for eight blocks


class Rfc2217(Tcp):
    """pyserial's own server side of the protocol."""

    def receive(self):
        data = super().receive()
        if not data:
            return b""
        if not hasattr(self, "telnet"):
            wire = SimpleNamespace(write=super().send)
            self.telnet = serial.rfc2217.PortManager(serial.serial_for_url("loop://"), wire)
        return b"".join(self.telnet.filter(data))

    def send(self, data):
        super().send(data.replace(b"\xff", b"\xff\xff"))


@contextmanager
def serving(end):
    stop = threading.Event()
    thread = threading.Thread(target=serve, args=(VirtualBoard(config().for_board()), end, stop))
    thread.start()
    try:
        yield end.name
    finally:
        stop.set()
        thread.join()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # pyserial's own
def test_a_board_is_verified_through_an_rfc2217_port():
    with serving(Rfc2217(0)) as name:
        result = run("verify", "--port", name.replace("socket", "rfc2217"), "--disks", 14)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("url", ["rfc2217://", "socket://127.0.0.1", "nonsense://1", "loop://?x"])
def test_a_bad_url_is_explained(url):
    result = run("status", "--port", url)
    assert result.exit_code == 2
    assert "Check the name" in result.stderr


def test_a_second_client_is_told_so_and_its_commands_never_run():
    with served("--tcp", "0") as port:
        address = "127.0.0.1", int(port.rpartition(":")[2])
        with closing(socket.create_connection(address, 10)):
            result = run("send", "--port", port, "new", 9)
            assert (result.exit_code, "is busy" in result.stderr) == (2, True)
            waiting = socket.create_connection(address, 10)
            waiting.sendall(b"new 8\n")
            assert waiting.recv(100).startswith(BUSY_NOTICE)
        with closing(waiting):
            assert "5 disks" in run("status", "--port", port).stdout


def test_older_firmware_is_told_to_flash_but_can_still_be_stopped(monkeypatch):
    monkeypatch.setattr("hanoi_firmware.commands.reports.VERSION", "0.2.0")
    for command in "verify", "status", "bench":
        result = run(command, "--port", "virtual")
        assert (result.exit_code, "Run `hanoi flash`" in result.stderr) == (2, True)
    assert run("send", "--port", "virtual", "stop").exit_code == 0

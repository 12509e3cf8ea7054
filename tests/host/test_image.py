import http.server
import struct
import threading

import pytest
from littlefs import UserContext

from hanoi.board.repl import Runtime, VirtualFileSystem
from hanoi.errors import HanoiError, LinkError
from hanoi.image import build, firmware, micropython
from hanoi.image.boards import MODELS
from hanoi.operations import flash
from hanoi.transports import discovery
from hanoi.transports.virtual import VirtualBoard
from support.boards import config, run, virtual

FLASH_START = 0x10000000


def block(address, number, total, family, data):
    head = struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, address, 256, number, total, family)
    return head + data.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


def stand_in(model):
    """Shaped like an official MicroPython: it ends in the middle of a sector."""
    text = b"MicroPython" + b" CYW43" * model.has_radio
    blocks = [block(FLASH_START + 256 * n, n, 21, model.family, text) for n in range(21)]
    absolute = block(0x10FFFF00, 0, 2, 0xE48BFF57, b"\xef" * 256) if "2" in model.title else b""
    return absolute + b"".join(blocks)


def boot_rom(data, family):
    """The flash, once full of zeros, after the ROM has taken a file. The RP2040's ROM erases when
    it meets a block whose number is in a new group of 16, and both reboot at the last number."""
    flash, erased, written = bytearray(4 << 20), set(), set()
    for at in range(0, len(data), 512):
        _, _, _, address, size, number, total, its_family = struct.unpack_from("<8I", data, at)
        if its_family != family:
            assert at == 0
            continue
        offset = address - FLASH_START
        if number // 16 not in erased:
            erased.add(number // 16)
            flash[offset & ~4095 : (offset & ~4095) + 4096] = b"\xff" * 4096
        old = int.from_bytes(flash[offset : offset + size])
        flash[offset : offset + size] = (
            old & int.from_bytes(data[at + 32 : at + 32 + size])
        ).to_bytes(size)
        written.add(number)
        if len(written) == total:
            return flash
    raise AssertionError("the ROM is still waiting")


def files_in(flash, model):
    start = model.files_address - FLASH_START
    system = build.mount(
        UserContext(buffer=flash[start : start + model.files_sectors * 4096]), model
    )
    paths = [f"{root}/{name}".lstrip("/") for root, _, names in system.walk("/") for name in names]
    return {path: system.open(path, "rb").read() for path in paths}


@pytest.mark.parametrize("name", MODELS)
def test_a_boot_rom_takes_the_whole_image(tmp_path, name):
    model, source, output = MODELS[name], tmp_path / "mp.uf2", tmp_path / "out.uf2"
    source.write_bytes(stand_in(model))
    result = run("image", "-o", output, "--board", name, "--micropython", source)
    assert "replaces all the board's files" in result.stdout
    image = output.read_bytes()
    flash = boot_rom(image, model.family)
    assert flash[20 * 256 :].startswith(b"MicroPython")
    assert files_in(flash, model).items() >= firmware.compiled().items()
    assert image.startswith(source.read_bytes()[:512]) == ("2" in name)


def test_the_rom_model_catches_a_missing_pad(tmp_path):
    pico = MODELS["pico"]
    addresses = [FLASH_START + 256 * n for n in range(21)] + [pico.files_address]
    naive = b"".join(block(at, n, 22, pico.family, b"data") for n, at in enumerate(addresses))
    assert not boot_rom(naive, pico.family)[pico.files_address - FLASH_START :].startswith(b"data")


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """A loopback server in place of the official one, and an empty cache."""
    content, requests = [], []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(content[0])

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(micropython, "DOWNLOADS", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(micropython, "user_cache_path", lambda *_, **__: tmp_path / "cache")
        monkeypatch.delenv("HANOI_MICROPYTHON")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield content, requests
        server.shutdown()


def test_a_download_is_checked_and_cached(downloads):
    content, requests = downloads
    model = MODELS["pico_w"]
    for bad in b"<html>Sign in</html>", stand_in(model)[:2048]:
        content[:] = [bad]
        with pytest.raises(HanoiError, match="Cannot download"):
            micropython.obtain(model)
    content[:] = [stand_in(model)]
    assert micropython.obtain(model).read_bytes() == micropython.obtain(model).read_bytes()
    assert requests == ["/RPI_PICO_W-20250415-v1.25.0.uf2"] * 3


def test_a_pico_in_bootsel_mode_gets_micropython_first(downloads, tmp_path, monkeypatch):
    downloads[0].append(stand_in(MODELS["pico_w"]))
    (tmp_path / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\r\nBoard-ID: RPI-RP2\r\n")
    copied = tmp_path / "micropython.uf2"
    monkeypatch.setattr(discovery, "_mount_points", lambda: [tmp_path])
    monkeypatch.setattr(discovery, "micropython_ports", lambda: ["virtual"] * copied.exists())
    assert "--board pico or pico_w" in run("flash").stderr
    (tmp_path / "plain.uf2").write_bytes(stand_in(MODELS["pico"]))
    assert (
        "not a Pico W"
        in run("flash", "--board", "pico_w", "--micropython", tmp_path / "plain.uf2").stderr
    )
    assert "no Pico 2" in run("flash", "--board", "pico2").stderr
    assert run("flash", "--board", "pico_w").exit_code == 0
    assert copied.read_bytes() == downloads[0][0]


def test_only_picos_are_found_and_several_stop_the_flash(monkeypatch):
    from serial.tools.list_ports_common import ListPortInfo

    ports = [ListPortInfo(name, skip_link_detection=True) for name in ("one", "arduino", "two")]
    for port, usb_id in zip(ports, [(0x2E8A, 5), (0x2341, 0x43), (0x2E8A, 5)], strict=True):
        port.vid, port.pid = usb_id
    monkeypatch.setattr(discovery.list_ports, "comports", lambda: ports)
    monkeypatch.setattr(discovery, "_mount_points", list)
    result = run("flash")
    assert result.exit_code == 2
    assert result.stderr.endswith("--port:\n  one\n  two\n")


class CutFileSystem(VirtualFileSystem):
    """Loses its link during its nth change."""

    def __init__(self, board, changes):
        super().__init__(board)
        self.changes = changes

    def _spend(self):
        self.changes -= 1
        if self.changes < 0:
            raise LinkError

    def write(self, path, data):
        super().write(path, data[: len(data) // 2])
        self._spend()
        super().write(path, data)

    def rename(self, path, new_path):
        self._spend()
        super().rename(path, new_path)


def test_a_flash_cut_anywhere_is_repaired_and_loses_nothing():
    files, new_config = firmware.compiled(), config(puzzle={"disks": 9})
    for changes in range(len(files) + 5):
        board = VirtualBoard(b"{}", real_time=False)
        board.flash_files.update({"main.py": b"mine", "hanoi_state/notes": b"kept"})
        with pytest.raises(LinkError):
            flash.install(CutFileSystem(board, changes), files, new_config, lambda text: None)
        assert board.flash_files.get("main.py", b"mine") == b"mine", "no half firmware can start"
        assert board.flash_files["hanoi.json"].endswith(b"}")
        assert flash.flash(board, new_config, lambda text: None).wrong is None
        assert board.flash_files.items() >= (files | {"main.backup1.py": b"mine"}).items()
        assert board.flash_files["hanoi_state/notes"] == b"kept"
        assert len(board.flash_files) == len(files) + 4


def test_a_bad_copy_is_noticed(monkeypatch):
    board = virtual().link
    monkeypatch.setattr(
        VirtualFileSystem, "write", lambda self, path, data: board.flash_files.update({path: b""})
    )
    with pytest.raises(LinkError, match="is damaged"):
        flash.flash(board, None, lambda text: None)


@pytest.mark.parametrize(
    ("runtime", "problem"),
    [
        (Runtime("esp32", (1, 25, 0), 11014), "not a Pico"),
        (Runtime("rp2", (1, 22, 2), 4614), "1.23 or later"),
        (Runtime("rp2", (1, 25, 0), 12038), "RISC-V"),
        (Runtime("rp2", (2, 0, 0), 4103), "cannot load"),
    ],
)
def test_the_wrong_micropython_is_explained(runtime, problem):
    assert problem in runtime.problem()
    assert Runtime("rp2", (1, 25, 0), 7942).problem() is None  # a Pico 2

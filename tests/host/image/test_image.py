import http.server
import os
import struct
import threading

import pytest
import truststore
from littlefs import UserContext

from hanoi.board import discovery
from hanoi.errors import HanoiError
from hanoi.image import build, firmware, micropython
from hanoi.image.boards import MODELS
from hanoi.install.repl import Runtime
from support.boards import run

FLASH_START = 0x10000000


def block(address, number, total, family, data):
    head = struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, address, 256, number, total, family)
    return head + data.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


def stand_in(model, version="v1.25.0", board=None, extra=b""):
    """Shaped like an official MicroPython: it has binary info, and ends in mid-sector."""
    board = board or next(name for name, pico in MODELS.items() if pico.title == model.title)
    header, pointers, records, texts = (FLASH_START + 256 * page for page in (1, 2, 3, 4))
    place = model.files_address, model.files_sectors * 4096
    pages = {
        header: bytes(212) + struct.pack("<5I", 0x7188EBF2, pointers, pointers + 12, 0, 0xE71AA390),
        pointers: struct.pack("<3I", records, records + 12, records + 24),
        records: struct.pack("<HHII", 6, 0x5052, 0x11A9BC3A, texts)
        + struct.pack("<HHII", 6, 0x5052, 0xB63CFFBB, texts + 64)
        + struct.pack("<HHIII", 7, 0x504D, texts + 128, *place),
        texts: struct.pack("64s64s64s", version.encode(), board.encode(), b"MicroPython"),
    }
    addresses = range(FLASH_START, FLASH_START + 21 * 256, 256)
    blocks = [
        block(at, number, 21, model.family, pages.get(at, b"MicroPython" + extra))
        for number, at in enumerate(addresses)
    ]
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


FOUR_MB = MODELS["pico"]._replace(files_address=0x10100000, files_sectors=768)


def image_of(folder, uf2, *options):
    (folder / "mp.uf2").write_bytes(uf2)
    return run("image", "-o", folder / "out.uf2", "--micropython", folder / "mp.uf2", *options)


@pytest.mark.parametrize("board", ["weact_studio_rp2040_4mb", "pico"])
def test_the_files_go_where_this_micropython_looks_for_them(tmp_path, board):
    assert image_of(tmp_path, stand_in(FOUR_MB, board=board)).exit_code == 0
    flash = boot_rom((tmp_path / "out.uf2").read_bytes(), FOUR_MB.family)
    assert files_in(flash, FOUR_MB).items() >= firmware.bundle().items()


def test_the_real_micropython_is_read():
    assert micropython.choose(None)[2] == MODELS["pico"]


@pytest.mark.parametrize(
    ("uf2", "problem"),
    [
        (stand_in(MODELS["pico"], "v1.20.0"), "is MicroPython 1.20"),
        (stand_in(MODELS["pico"], "v1.9.4"), "is MicroPython 1.9"),
        (stand_in(MODELS["pico"], "v2.0.0-preview"), "is MicroPython 2.0"),
        (stand_in(MODELS["pico"], "f00dcafe"), "no release"),
        (stand_in(MODELS["pico2"]._replace(family=0xE48BFF5A)), "ARM cores"),
        (stand_in(MODELS["pico"], extra=b"Board MSC"), "on a USB drive"),
        (stand_in(FOUR_MB._replace(files_address=0x10001000)), "already holds files"),
        (stand_in(FOUR_MB._replace(files_sectors=16)), "only 64 kB"),
        (stand_in(FOUR_MB._replace(files_sectors=500_000)), "outside the flash"),
        (block(FLASH_START, 0, 1, FOUR_MB.family, b"MicroPython"), "is not MicroPython"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_micropython_that_would_never_start_is_refused(tmp_path, uf2, problem):
    result = image_of(tmp_path, uf2)
    assert (result.exit_code, (tmp_path / "out.uf2").exists()) == (2, False)
    assert problem in result.stderr


def test_an_image_uses_gp23_to_gp29_only_where_they_may_be_free(tmp_path):
    (tmp_path / "a.toml").write_text("[buttons]\npins = [23, 24, 29]")
    options = "--config", tmp_path / "a.toml"
    assert image_of(tmp_path, stand_in(FOUR_MB, board="other"), *options).exit_code == 0
    assert "GP23" in image_of(tmp_path, stand_in(MODELS["pico"]), *options).stderr
    assert "radio" in image_of(tmp_path, stand_in(MODELS["pico_w"]), *options, "--yes").stderr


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
    assert requests == ["/RPI_PICO_W-20260406-v1.28.0.uf2"] * 3


def test_a_download_trusts_the_systems_certificates(downloads, monkeypatch):
    """python.org's Python for macOS has none of its own."""
    contexts = []

    def refuse(url, timeout, context=None):
        contexts.append(context)
        raise OSError

    monkeypatch.setattr("urllib.request.urlopen", refuse)
    with pytest.raises(HanoiError):
        micropython.obtain(MODELS["pico"])
    assert isinstance(contexts[0], truststore.SSLContext)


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
    synced = []
    monkeypatch.setattr("os.fsync", lambda fd: synced.append(os.fstat(fd)))
    assert run("flash", "--board", "pico_w").exit_code == 0
    assert (synced[-1].st_ino, synced[-1].st_size) == (copied.stat().st_ino, len(downloads[0][0]))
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
    assert problem in str(runtime.problem())
    assert Runtime("rp2", (1, 25, 0), 7942).problem() is None  # a Pico 2

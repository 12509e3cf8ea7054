import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from hanoi.board.client import Board
from hanoi.board.file_system import VirtualFileSystem
from hanoi.config import stored
from hanoi.errors import InputError, LinkError
from hanoi.image import firmware
from hanoi.image.manifest import FIRST_RELEASE, MANIFEST_FILE, Manifest, path_of
from hanoi.operations.install import Dialogue, install, removal
from support.arm import calibration
from support.boards import config, run, virtual
from support.used_pico import UsedPico

FIRST = Path(__file__).parent / "first_release"
# A matrix on its own supply, and a calibrated arm, exactly as release 0.1.0 wrote them.
OLD_CONFIG = (FIRST / "hanoi.json").read_bytes()
QUIET = Dialogue(lambda text: None, lambda question: True, lambda files: "")


def first_release():
    modules = {path_of(module): b"old" for module in FIRST_RELEASE.modules}
    main_script = (FIRST / "main.txt").read_bytes().replace(b"\r\n", b"\n")
    return modules | {"main.py": main_script, "hanoi.json": OLD_CONFIG, "hanoi_state/a.bin": b"1"}


def small_bundle(*modules):
    """Enough of a firmware for the stand-in to start, and quick to copy."""
    whole = firmware.bundle()
    manifest = Manifest.decode(whole[MANIFEST_FILE])._replace(modules=["__init__", *modules])
    files = {path: whole[path] for path in (path_of("__init__"), "main.py")}
    return (
        files
        | {path_of(name): b"x" * 5000 for name in modules}
        | {MANIFEST_FILE: manifest.encode()}
    )


@pytest.fixture
def plug_in(monkeypatch, tmp_path):
    """Makes a stand-in the one Pico, and works in an empty folder."""

    def plug(files=None, **options):
        pico = UsedPico(files, **options)
        monkeypatch.setattr("hanoi.transports.discovery.micropython_ports", lambda: ["pico"])
        monkeypatch.setattr("hanoi.operations.connect.SerialLink", lambda port: pico)
        return pico

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "my data")
    return plug


def flash(text, *options, stdin=None):
    Path("new.toml").write_text(text)
    return run("flash", "--config", "new.toml", *options, stdin=stdin)


def kept(name):
    return sorted(Path("my data").rglob(name))


def test_settings_that_a_file_leaves_out_are_dropped_only_after_a_yes(plug_in, monkeypatch):
    pico = plug_in(first_release())
    result = flash("[leds]\nbrightness = 50")
    assert result.exit_code == 2
    assert "leds.brightness: 30 -> 50" in result.stderr
    assert 'leds.layout: "matrix" -> "strips"' in result.stderr
    assert "servos.clear_us: 1900 -> not set" in result.stderr
    assert "--yes" in result.stderr
    monkeypatch.setattr("hanoi.cli.asking.is_terminal", lambda: True)
    for answer in "n\n", "\n", "":
        assert flash("[leds]\nbrightness = 50", stdin=answer).exit_code == 2
    assert pico.files == first_release()

    result = flash("[leds]\nbrightness = 50", stdin="y\n")
    assert result.exit_code == 0
    assert json.loads(pico.files["hanoi.json"])["leds"]["layout"] == "strips"
    [old] = kept("hanoi.toml")
    assert f"'{old.resolve()}'" in result.stderr
    assert run("flash", "--config", old, "--yes").exit_code == 0
    now = json.loads(pico.files["hanoi.json"])
    for name in "puzzle", "leds", "buttons", "servos":
        assert now[name].items() >= json.loads(OLD_CONFIG)[name].items()


def test_a_change_that_the_file_asks_for_needs_no_yes(plug_in):
    plug_in({"hanoi.json": config(puzzle={"disks": 7}).for_board()})
    assert "puzzle.disks: 7 -> 5" in flash("[Puzzle]\nDisks = 5").stderr
    assert "already has this config" in flash("").stderr
    assert len(kept("hanoi.toml")) == 1


def test_a_default_that_depends_on_other_keys_replaces_no_setting_unasked(plug_in):
    plug_in({"hanoi.json": config(servos={"kind": "pointer", "power_pin": 5}).for_board()})
    assert flash("[servos]\nkind = 'pointer'").exit_code == 2


def remarks_on_flashing(board, **sections):
    said = []
    install(board.link, small_bundle(), config(**sections), QUIET._replace(say=said.append))
    return "\n".join(said).partition("Restarting the board")[2]


@pytest.mark.parametrize(
    ("puzzle", "remark"),
    [
        ({"mode": "clock"}, ""),
        ({"mode": "clock", "move_ms": 60_000}, ""),
        ({"mode": "clock", "move_ms": 500}, "hanoi clock --since DATE --move-ms 500"),
        ({"mode": "clock", "disks": 6}, "keeps 64 disks and 60,000 ms"),
        ({"mode": "show"}, ""),
    ],
)
def test_a_clock_that_outlasts_the_config_is_mentioned(puzzle, remark):
    board = virtual(puzzle={"mode": "clock"})
    board.send("clock 0 1000000 60000")
    board.wait(2)
    said = remarks_on_flashing(board, puzzle=puzzle)
    assert remark in said if remark else not said


@pytest.mark.parametrize(
    ("command", "sections"),
    [
        ("pace 70", {"puzzle": {"move_ms": 1000}}),
        ("new 3", {"puzzle": {"disks": 5}}),
        ("mode play", {"puzzle": {"mode": "show"}}),
        ("clock 0 1000000 60000", {"puzzle": {"disks": 7}}),
        ("brightness 5", {"leds": {"brightness": 30}}),
    ],
)
def test_a_live_setting_that_outlasts_the_config_comes_with_its_cure(command, sections):
    board = virtual()
    board.send(command)
    board.wait(2)
    assert not remarks_on_flashing(board)
    board.send(remarks_on_flashing(board, **sections).partition("hanoi send ")[2])
    board.wait(2)
    assert not remarks_on_flashing(board, **sections)


def test_an_arm_is_not_stopped_in_the_middle_of_a_move(plug_in):
    pico = plug_in({"hanoi.json": config(servos=calibration()).for_board()})
    assert "hanoi send confirm" in run("flash").stderr
    board = Board(pico.firmware)
    board.send("confirm AAAAA")
    while board.status().servos != "moving":
        board.wait(0.1)
    assert run("flash").exit_code == 0
    assert (board.status().servos, board.status().move) == ("idle", 1)


def test_nothing_changes_if_the_old_config_cannot_be_kept(plug_in):
    pico = plug_in(first_release())
    Path("my data").write_text("a file, not a folder")
    assert "cannot be kept" in flash("", "--yes").stderr
    assert pico.files == first_release()


def test_leaving_usb_power_needs_a_yes_once(plug_in):
    pico = plug_in()
    result = flash("[leds]\nmax_ma = 900")
    assert (result.exit_code, pico.files) == (2, {})
    assert "own power supply?" in result.stderr
    assert flash("[leds]\nmax_ma = 900", "--yes").exit_code == 0
    assert flash("[leds]\nmax_ma = 1000").exit_code == 0


def test_a_config_in_the_folder_is_mentioned_only_if_it_differs(plug_in):
    plug_in({"hanoi.json": config(puzzle={"disks": 7}).for_board()})
    for text, mentioned in ("disks = 7", False), ("disks = 8", True), ("disks = ", True):
        Path("hanoi.toml").write_text(f"[puzzle]\n{text}")
        result = run("flash")
        assert (result.exit_code, "hanoi.toml" in result.stderr) == (0, mentioned)


@pytest.mark.parametrize("damaged", [b'{"leds": ', b"[]", b'{"leds": 3}', b"\xff", b"[" * 5000])
def test_a_damaged_config_is_kept_and_replaced(plug_in, damaged):
    pico = plug_in({"hanoi.json": damaged})
    assert "is damaged" in run("config").stderr
    assert run("flash").exit_code == 2
    assert run("flash", "--yes").exit_code == 0
    assert stored.decode(pico.files["hanoi.json"]) == stored.of(config())
    assert kept("hanoi.json")[0].read_bytes() == damaged


def test_config_prints_what_flash_takes_back(plug_in):
    pico = plug_in(first_release() | firmware.bundle())
    printed = run("config").stdout
    assert tomllib.loads(printed)["servos"]["levels_us"] == [1100, 1200, 1300]
    assert (running := pico.firmware), "the show goes on"
    assert run("config").stdout == printed
    assert pico.firmware is running, "and a board that can answer is not even stopped"
    assert "leds." not in flash(printed).stderr
    assert "already has this config" in flash(run("config").stdout).stderr
    assert [run("config", "-o", "saved.toml").exit_code for _ in range(2)] == [0, 2]
    assert Path("saved.toml").read_text() == run("config").stdout


def test_a_config_that_this_release_would_refuse_is_still_read_and_kept(plug_in):
    odd = b'{"leds": {"brightness": 0, "sparkle": true}, "laser": {"pin": 5}}'
    pico = plug_in({"hanoi.json": odd})
    printed = tomllib.loads(run("config").stdout)
    assert (printed["leds"]["brightness"], printed["laser"]) == (0, {"pin": 5})
    assert "laser.pin: 5 -> not set" in flash("").stderr
    assert run("flash").exit_code == 0
    assert pico.files["hanoi.json"] == odd


def test_an_upgrade_removes_only_what_the_last_release_put_there(plug_in):
    theirs = {"lib/hanoi_firmware/notes.txt": b"1", "lib/hanoi_firmware/core/mine.mpy": b"2"}
    pico = plug_in(first_release() | theirs)
    assert run("flash").exit_code == 0
    unchanged = {"hanoi.json": OLD_CONFIG, "hanoi_state/a.bin": b"1"}
    assert pico.files == firmware.bundle() | theirs | unchanged


def test_a_later_upgrade_goes_by_the_manifest():
    pico = UsedPico({path_of("new"): b"mine"})
    older = small_bundle("gone/deep") | {"main.py": b"import hanoi_firmware  # older"}
    manifest = Manifest.decode(older[MANIFEST_FILE])
    older[MANIFEST_FILE] = Manifest.of(manifest.build, older["main.py"], manifest.modules).encode()
    install(pico, older, None, QUIET)
    install(pico, small_bundle("new"), None, QUIET)
    assert pico.files.keys() - small_bundle("new").keys() == {"hanoi.json", path_of("new.backup1")}
    assert "gone" not in pico.system.listdir("lib/hanoi_firmware")


USED = {
    "main.py": b"print('mine')",
    "main.backup2.py": b"print('older')",
    "boot.py": b"raise OSError('no SD card')",
    "hanoi_firmware/__init__.mpy": b"0123456789ab",
    "lib/hanoi_firmware/device.py": b"shadow",
    "lib/hanoi_firmware/runtime/notes.txt": b"shadow",
    "lib/other.py": b"kept",
    "hanoi_state/notes.txt": b"kept",
}


def test_uninstall_saves_the_config_and_progress_and_puts_everything_back(plug_in):
    pico = plug_in(USED)
    assert flash("[puzzle]\ndisks = 9", "--yes").exit_code == 0
    assert set(USED.values()) <= set(pico.files.values())
    assert not pico.files.keys() & {"lib/hanoi_firmware/device.py", "hanoi_firmware/__init__.mpy"}
    with pico.system.open("hanoi_state/a.bin", "wb") as file:
        file.write(b"progress")
    assert run("uninstall").exit_code == 2
    assert pico.firmware
    assert run("uninstall", "--yes").exit_code == 0
    assert pico.files == USED
    assert kept("a.bin")[0].read_bytes() == b"progress"
    assert "disks = 9" in kept("hanoi.toml")[0].read_text()
    assert "nothing to remove" in run("uninstall", "--yes").stderr


def test_an_edited_main_is_kept_but_not_put_back(plug_in):
    pico = plug_in({"main.py": b"print('mine')"})
    assert run("flash").exit_code == 0
    with pico.system.open("main.py", "ab") as file:
        file.write(b"# my note")
    assert "main.backup2.py" in run("flash").stderr
    assert run("uninstall", "--yes").exit_code == 0
    assert pico.files.keys() == {"main.py", "main.backup2.py"}
    assert pico.files["main.py"] == b"print('mine')"


def cut_at_every_step(files, action):
    """Boards on which the action was cut short, each one script later than the last."""
    for scripts in range(1000):
        pico = UsedPico(files, sectors=64)
        pico.scripts_until_unplugged = scripts
        try:
            action(pico)
        except LinkError:
            pico.reconnect()
            yield pico
        else:
            assert scripts > 10
            return


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_flash_or_uninstall_cut_anywhere_is_finished_by_the_next():
    files, new_config, whole = small_bundle("device"), config(puzzle={"disks": 9}), UsedPico(USED)
    install(whole, files, new_config, QUIET)
    for pico in cut_at_every_step(USED, lambda pico: install(pico, files, new_config, QUIET)):
        assert pico.files.get("main.py", USED["main.py"]) == USED["main.py"], "no half firmware"
        assert pico.files.get("hanoi.json", b"}").endswith(b"}")
        assert install(pico, files, new_config, QUIET).verdict.wrong is None
        assert pico.files | {"hanoi.json": 0} == whole.files | {"hanoi.json": 0}
    for pico in cut_at_every_step(whole.files, lambda pico: removal.uninstall(pico, files, QUIET)):
        removal.uninstall(pico, files, QUIET)
        assert pico.files == USED


@pytest.mark.parametrize("before", [dict, first_release])
def test_a_board_is_either_flashed_or_found_too_full_before_any_change(before):
    files, outcomes = firmware.bundle(), []
    for free_sectors in range(2, 200, 7):
        pico = UsedPico(before() | {"main.backup1.py": b"mine"})
        with pico.system.open("log.csv", "wb") as file:
            file.write(bytes((352 - pico.system.used_block_count - free_sectors) * 4080))
        untouched = pico.files
        try:
            outcomes.append(install(pico, files, None, QUIET).verdict.wrong)
            break
        except InputError as error:
            outcomes.append(str(error))
            assert pico.files == untouched
    assert "too full" in outcomes[0]
    assert outcomes[-1] is None
    assert 352 - pico.system.used_block_count < 60, "it asks for little more than it needs"


@pytest.mark.parametrize(
    ("boot", "shown"),
    [
        (b"raise OSError('no SD card')", "OSError: no SD card"),
        (b"import time\ntime.sleep(1)", "had not ended after 15 seconds"),
    ],
)
def test_a_bad_boot_file_is_named_and_set_aside_after_a_yes(plug_in, boot, shown):
    pico = plug_in({"boot.py": boot} | firmware.bundle())
    for result in run("doctor"), run("flash"):
        assert result.exit_code == 2
        assert shown in result.output
        assert "boot.py" in result.output
    assert pico.files["boot.py"] == boot
    assert run("flash", "--yes").exit_code == 0
    assert pico.files["boot.backup1.py"] == boot


def test_a_boot_file_that_deals_with_its_own_error_stays(plug_in):
    report = 'Traceback (most recent call last):\r\n  File "boot.py", line 2\r\nOSError: 19'
    pico = plug_in({"boot.py": f"print({report!r})".encode()})
    assert run("flash").exit_code == 0
    assert "boot.py" in pico.files


def test_a_crash_at_start_up_is_shown_and_not_blamed_on_the_cable(plug_in):
    pico = plug_in()
    pico.fault_at_start = "ValueError: PIO is in use"
    result = run("flash")
    assert result.exit_code == 2
    assert "PIO is in use" in result.stderr
    assert "cable" not in result.stderr
    with pytest.raises(LinkError, match="incompatible .mpy file"):
        install(UsedPico(), small_bundle() | {path_of("__init__"): b"?"}, None, QUIET)


def test_another_build_that_runs_in_place_of_the_copy_is_noticed(plug_in):
    boot = b"import sys\nsys.path.insert(0, '/sd')"
    plug_in({"boot.py": boot, "sd/hanoi_firmware/__init__.mpy": b"0123456789ab"})
    result = run("flash")
    assert result.exit_code == 2
    assert "the board runs 0123456789ab" in result.stderr


def test_a_bad_copy_is_noticed(monkeypatch):
    board = virtual().link
    monkeypatch.setattr(
        VirtualFileSystem, "write", lambda self, path, data: board.flash_files.update({path: b""})
    )
    with pytest.raises(LinkError, match="is damaged"):
        install(board, small_bundle(), None, QUIET)


@pytest.mark.parametrize(
    ("machine", "without_a_yes", "with_a_yes"),
    [
        ("Seeed XIAO with RP2350", 0, 0),
        ("Raspberry Pi Pico2 with RP2350", 2, 0),
        ("Raspberry Pi Pico W with RP2040", 2, 2),
        ("Raspberry Pi Pico 2 W with RP2350", 2, 2),
    ],
)
def test_gp23_to_gp29_are_for_boards_that_have_them(plug_in, machine, without_a_yes, with_a_yes):
    plug_in(machine=machine)
    assert flash("[leds]\npins = [23, 25, 29]").exit_code == without_a_yes
    assert flash("[leds]\npins = [23, 25, 29]", "--yes").exit_code == with_a_yes


def test_installing_needs_nothing_that_a_browser_lacks():
    lacking = "click PIL littlefs mpy_cross mpremote serial subprocess termios rich textual"
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({lacking.split()}))\n"
        "import hanoi.operations.install.removal, hanoi.config.file"
    )
    subprocess.run([sys.executable, "-c", code], check=True)

"""What flashing and uninstalling do to a board's files."""

import subprocess
import sys

import pytest

from hanoi.errors import InputError, LinkError
from hanoi.image import firmware
from hanoi.image.manifest import MANIFEST_FILE, Manifest, path_of
from hanoi.install import install, removal
from hanoi.install.file_system import VirtualFileSystem
from support.boards import config, run, virtual
from support.installing import OLD_CONFIG, QUIET, first_release, flash, kept, small_bundle
from support.used_pico import UsedPico


def test_an_upgrade_removes_only_what_the_last_release_put_there(plug_in):
    theirs = {"lib/hanoi_firmware/notes.txt": b"1", "lib/hanoi_firmware/core/mine.mpy": b"2"}
    pico = plug_in(first_release() | theirs)
    result = run("flash")
    assert result.exit_code == 0
    modules = sum(path.endswith(".mpy") for path in firmware.bundle())
    assert f"Copying {modules} of {modules} firmware files" in result.stderr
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
    "lib/hanoi.py": b"a student's own",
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
    assert not pico.files.keys() & {
        "lib/hanoi.py",
        "lib/hanoi_firmware/device.py",
        "hanoi_firmware/__init__.mpy",
    }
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
        "import hanoi.install.removal, hanoi.config.file"
    )
    subprocess.run([sys.executable, "-c", code], check=True)

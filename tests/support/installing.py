"""What the tests of flashing share."""

from pathlib import Path

from hanoi.image import firmware
from hanoi.image.manifest import FIRST_RELEASE, MANIFEST_FILE, Manifest, path_of
from hanoi.install import Dialogue
from support.boards import run

FIRST = Path(__file__).parents[1] / "host/install/first_release"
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


def flash(text, *options, stdin=None):
    Path("new.toml").write_text(text)
    return run("flash", "--config", "new.toml", *options, stdin=stdin)


def kept(name):
    return sorted(Path("my data").rglob(name))

"""Builds build/hanoi.html: the page, Pyodide and the project's Python, all in one file.

`make web` installs what this needs, and runs it with Node on the PATH.
"""

import gzip
import html
import io
import json
import subprocess
import sys
import tempfile
import zipfile
from base64 import b64encode
from fnmatch import fnmatch
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path
from string import Template

from hanoi.image import firmware

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "web"
MODULES = WEB / "node_modules"
PYODIDE = MODULES / "pyodide"
WHEELS = ROOT / "build/web/wheels"
PAGE = ROOT / "build/hanoi.html"
PACKAGES = (ROOT / "host_tools/hanoi", ROOT / "firmware/hanoi_firmware", WEB / "hanoi_web")
LARGEST_PAGE_BYTES = 16_000_000
# The parts of packages that the page never uses. Were one imported, the build would fail.
UNUSED_FILES = (
    "hanoi/cli/*",
    "hanoi/terminal/*",
    "pydantic/v1/*",
    "pydantic/mypy.py",
    "*.pyi",
    "*.dist-info/sboms/*",
    "*.dist-info/RECORD",
    "bin/*",  # pip's launchers, which name this computer's Python
)
PYODIDE_NOTICE = """Mozilla Public License 2.0. Its source is at https://github.com/pyodide/pyodide.
It contains Python, under the PSF License: https://docs.python.org/3/license.html."""


def bundle(entry: str, *options: str) -> str:
    command = [MODULES / ".bin/esbuild", entry, "--bundle", "--minify", "--log-level=warning"]
    return subprocess.check_output([*command, *options], cwd=WEB, encoding="utf-8")


def files_under(folder: Path, pattern: str, base: Path) -> dict[str, bytes]:
    paths = [path for path in sorted(folder.rglob(pattern)) if path.is_file()]
    return {path.relative_to(base).as_posix(): path.read_bytes() for path in paths}


def project_files() -> dict[str, bytes]:
    """The source, and the firmware ready for a board, since a browser cannot run mpy-cross."""
    files = {}
    for package in PACKAGES:
        files |= files_under(package, "*.py", package.parent)
    for_board = firmware.bundle()
    return files | {f"hanoi_web/for_board/{path}": data for path, data in for_board.items()}


def archive(files: dict[str, bytes]) -> bytes:
    """An uncompressed zip. It is gzipped later, as a browser unpacks faster than Python does."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for path, data in files.items():
            if not any(fnmatch(path, pattern) for pattern in UNUSED_FILES):
                zipped.writestr(zipfile.ZipInfo(path), data)
    return buffer.getvalue()


def with_bytecode(archives: dict[str, bytes]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        for name, data in archives.items():
            Path(folder, f"{name}.zip").write_bytes(data)
        if subprocess.run(["node", WEB / "bytecode.ts", folder], check=False).returncode:
            sys.exit("The page's Python does not load in Pyodide; the cause is above.")
        return {name: Path(folder, f"{name}.zip").read_bytes() for name in archives}


def payloads(sandbox_script: str) -> dict[str, bytes]:
    """The files that the page needs to run Python, by their names in src/python/messages.ts."""
    archives = {
        "stdlib": (PYODIDE / "python_stdlib.zip").read_bytes(),
        "project": archive(project_files()),
        "wheels": archive(files_under(WHEELS, "*", WHEELS)),
    }
    return {
        "worker": bundle("src/python/worker.ts").encode(),
        "sandbox": sandbox_script.encode(),
        "loader": (PYODIDE / "pyodide.mjs").read_bytes(),
        "runtime": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "lock": (PYODIDE / "pyodide-lock.json").read_bytes(),
        **with_bytecode(archives),
    }


def licences() -> str:
    """The licences of everything that is packed into the page."""
    texts = {"Tower of Hanoi": (ROOT / "LICENSE").read_text("utf-8"), "Pyodide": PYODIDE_NOTICE}
    for path, facts in json.loads((WEB / "package-lock.json").read_bytes())["packages"].items():
        if not facts.get("dev") and path and (WEB / path / "LICENSE").exists():
            texts[path.removeprefix("node_modules/")] = (WEB / path / "LICENSE").read_text("utf-8")
    for wheel in sorted(distributions(path=[str(WHEELS)]), key=lambda wheel: wheel.name):
        files = [file for file in wheel.files or [] if file.name.startswith("LICENSE")]
        facts = wheel.metadata.json
        named = f"Licence: {facts.get('license')}. {facts.get('home_page', '')}"
        texts[wheel.name] = files[0].read_text("utf-8") if files else named
    return "\n\n".join(f"== {name} ==\n\n{text.strip()}" for name, text in texts.items())


def as_element(name: str, data: bytes) -> str:
    text = b64encode(gzip.compress(data, 6, mtime=0)).decode()
    return f'<script type="application/gzip" id="payload-{name}">{text}</script>'


def hash_for_policy(script: str) -> str:
    """The words with which the page's Content Security Policy lets this one script run."""
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"


def main() -> None:
    script = bundle("src/main.tsx", "--format=esm")
    sandbox = bundle("src/code/sandbox-frame.ts")
    page = Template((WEB / "index.html").read_text("utf-8")).substitute(
        style=bundle("src/style.css", "--loader:.woff2=dataurl"),
        script=script,
        licences=html.escape(licences()),
        script_hashes=f"{hash_for_policy(script)} {hash_for_policy(sandbox)}",
        payloads="\n".join(as_element(name, data) for name, data in payloads(sandbox).items()),
    )
    size = len(page.encode())
    if size > LARGEST_PAGE_BYTES:
        sys.exit(f"The page would be {size:,} bytes; the most is {LARGEST_PAGE_BYTES:,}.")
    PAGE.write_bytes(page.encode())
    print(f"Wrote {PAGE.relative_to(ROOT)}, {size / 1e6:.1f} MB. Open it in a browser.")


if __name__ == "__main__":
    main()

import json
import subprocess
import sys

from hanoi.image import firmware
from support.boards import run, served


def test_mip_installs_the_firmware(tmp_path):
    """mip takes half a minute to copy it all, so here it puts back two files of the package."""
    assert run("package", "-o", tmp_path).exit_code == 0
    package = json.loads((tmp_path / "package.json").read_text())
    listed = {f"lib/{path}": (tmp_path / source).read_bytes() for path, source in package["urls"]}
    assert listed == firmware.compiled()
    package["urls"] = [url for url in package["urls"] if url[0].endswith(("__.mpy", ".json"))]
    assert len(package["urls"]) == 2
    (tmp_path / "package.json").write_text(json.dumps(package))
    with served("--port", "emulated", "--tcp", "0") as port:
        commands = ["rm", *(f":lib/{path}" for path, _ in package["urls"]), ":main.py"]
        commands += ["+", "mip", "install", "package.json", "+", "cp", "main.py", "hanoi.json", ":"]
        commands += ["+", "exec", "--no-follow", "import main"]
        mpremote = [sys.executable, "-m", "mpremote", "connect", port]
        subprocess.run([*mpremote, *commands], cwd=tmp_path, check=True, capture_output=True)
        result = run("verify", "--port", port, "--disks", 8, "--timeout", 120)
    assert result.exit_code == 0, result.output

import subprocess
import sys

from support.boards import run, served


def test_mip_installs_the_firmware(tmp_path):
    assert run("package", "-o", tmp_path).exit_code == 0
    with served("--port", "emulated", "--bare", "--tcp", "0") as port:
        commands = ["mip", "install", "package.json", "+", "cp", "main.py", "hanoi.json", ":"]
        commands += ["+", "exec", "--no-follow", "import main"]
        mpremote = [sys.executable, "-m", "mpremote", "connect", port]
        subprocess.run([*mpremote, *commands], cwd=tmp_path, check=True, capture_output=True)
        result = run("verify", "--port", port, "--disks", 8, "--timeout", 120)
    assert result.exit_code == 0, result.output

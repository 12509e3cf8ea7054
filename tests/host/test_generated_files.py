import pytest

from support.boards import run


@pytest.mark.parametrize(("command", "name"), [("wiring", "parts.csv"), ("package", "hanoi.json")])
def test_an_outdated_file_is_replaced_and_an_edited_one_is_not(tmp_path, command, name):
    def write(height):
        (tmp_path / "a.toml").write_text(f"[leds]\nheight = {height}")
        result = run(command, "-o", tmp_path / "my out", "--config", tmp_path / "a.toml")
        files = {path: path.read_bytes() for path in tmp_path.glob("my out/*.*")}
        return result, files

    path = tmp_path / "my out" / name
    first, second = write(12)[1], write(14)[1]
    assert first[path] != second[path]
    path.write_bytes(edited := second[path] + b"mine")
    result, files = write(16)
    assert (result.exit_code, name in result.stderr) == (2, True)
    assert files == second | {path: edited}


def test_printed_commands_quote_their_paths(tmp_path):
    assert f"'{tmp_path}/my out/package.json'" in run("package", "-o", tmp_path / "my out").stdout
    assert f"--config '{tmp_path}/my.toml (1)'" in run("init", tmp_path / "my.toml (1)").stdout

"""Three emulated Picos, one of them faulty, flashed and verified by one command each."""

import json

from support.boards import run
from support.chip import chip, wrong_at_move_2048


def test_a_faulty_board_is_picked_out_and_the_others_are_served(monkeypatch, tmp_path):
    # This board's boot.py makes it run a faulty firmware, whatever is flashed.
    faulty = {
        path.replace("lib/", "old/"): data for path, data in wrong_at_move_2048(tmp_path).items()
    }
    faulty["boot.py"] = b"import sys\nsys.path.insert(0, '/old')"
    links = {"COM3": chip().link, "COM4": chip(faulty).link, "COM5": chip().link}
    monkeypatch.setattr("hanoi.board.connect.SerialLink", links.get)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    ports = [word for port in links for word in ("--port", port)]

    (tmp_path / "new.toml").write_text("[puzzle]\ndisks = 4")
    result = run("flash", *ports, "--config", tmp_path / "new.toml")
    rows = [row.split()[1] for row in result.stdout.splitlines()]
    assert (result.exit_code, rows) == (2, ["ok", "ERROR", "ok"]), result.output

    result = run("verify", *ports, "--disks", 12, "--json")
    rows = json.loads(result.stdout)
    assert (result.exit_code, [row["ok"] for row in rows]) == (1, [True, False, True])
    assert rows[1]["failure"]["move"] == 2048

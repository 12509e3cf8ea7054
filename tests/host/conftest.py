import pytest

from support.used_pico import UsedPico


@pytest.fixture
def plug_in(monkeypatch, tmp_path):
    """Makes a stand-in the one Pico, and works in an empty folder."""

    def plug(files=None, **options):
        pico = UsedPico(files, **options)
        monkeypatch.setattr("hanoi.board.discovery.micropython_ports", lambda: ["pico"])
        monkeypatch.setattr("hanoi.board.connect.SerialLink", lambda port: pico)
        return pico

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "my data")
    return plug

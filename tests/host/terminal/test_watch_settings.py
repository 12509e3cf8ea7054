"""Games, settings and recordings, as `watch`, `record`, `status` and `doctor` give them."""

import asyncio
import json
import re
from contextlib import nullcontext

import pytest
from PIL import Image, ImageSequence

import hanoi
from hanoi.board.remote import Remote
from hanoi.board.wording import settings_summary
from hanoi.bringup.doctor import examine
from hanoi.protocol.link import Link
from hanoi.terminal import disks
from hanoi.terminal.record import film_game
from hanoi.terminal.recording import Recording
from hanoi.terminal.watch import WatchApp
from hanoi_firmware import CONFIG_FILE
from support.boards import run, virtual
from support.watching import screen, until


def watching(use, config_text, folder):
    async def start(remote):
        async def expect(**facts):
            await until(lambda: vars(remote.view.status).items() >= facts.items())

        app = WatchApp(remote)
        async with app.run_test(size=(80, 24)) as pilot:
            await use(app, pilot.press, expect)
        return app.recorder.finish()

    (folder / "hanoi.toml").write_text(config_text)
    with Remote(lambda: hanoi.connect("virtual", config=folder / "hanoi.toml")) as remote:
        return asyncio.run(start(remote))


def gif_seconds(path):
    with Image.open(path) as gif:
        return sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) / 1000


def test_only_a_confirmed_key_ends_a_game(tmp_path):
    async def use(app, press, expect):
        await press("p", "a", "b")
        await expect(move=1)
        await press("space")
        await expect(state="paused")
        for key in "up", "down", "p", "d", "q":
            await press(key)
            await until(lambda: "That ends this game" in screen(app))
            await press(key, "y")  # a repeat declines, so this y comes too late
        await press("home", "end", "minus", "g", "1", "enter")
        await expect(state="paused", position="BAAAA")
        await press("up", "y")
        await expect(mode="play", position="AAAAAA")

    watching(use, "puzzle.idle_s = 600", tmp_path)


def test_a_paused_game_is_kept_while_it_is_watched():
    board = virtual(puzzle={"idle_s": 2})
    for command in "play", "press A", "press B", "pause":
        board.send(command)
    with Remote(lambda: nullcontext(board)) as remote:
        asyncio.run(until(lambda: board.link.now_s() > 6))
    assert (remote.view.status.state, remote.view.status.position) == ("paused", "BAAAA")


def test_settings_and_recording_by_keys(tmp_path, monkeypatch):
    async def use(app, press, expect):
        assert re.search(r"A +B +C⚑ +A +B +C⚑", screen(app))
        await press("r", "n", "greater_than_sign", "k", "m")
        await expect(brightness=40, palette="primary", sound="muted")
        assert screen(app).count("C⚑") == 1
        assert re.search(r"Brightness 40%, dimmed to \d\d% of that by max_ma", screen(app))
        await press("o")
        await until(lambda: "switched off" in screen(app))
        await press("o", "m")
        await expect(power="on", sound="on")

    monkeypatch.chdir(tmp_path)
    (tmp_path / "hanoi-1.gif").write_text("an earlier one")
    config_text = 'sound.pin = 15\nleds.max_ma = 150\nleds.palette = ["#ff0000", "#00ffff"]'
    assert watching(use, config_text, tmp_path) == ["Wrote hanoi-2.gif"]
    assert gif_seconds(tmp_path / "hanoi-2.gif") > 0.2


@pytest.mark.parametrize(("count", "columns"), [(1, 80), (5, 39), (5, 38), (12, 45)])
def test_numbered_disks_grow_evenly_round_their_peg(count, columns):
    *rows, labels = disks.numbered(virtual(puzzle={"disks": count}).view(), "ocean", columns, 20)
    assert {len(row) for row in rows} == {len(labels)}
    assert len(labels) <= columns
    widths = []
    for number, row in enumerate(rows[-count:], 1):
        (face,) = [span for span in row.spans if getattr(span.style, "bgcolor", None)]
        assert row.plain[face.start : face.end].strip() == str(number)
        assert (face.start + face.end) // 2 == labels.plain.index("A")
        widths.append(face.end - face.start + ("▐" in row.plain))
    assert widths in (list(range(2, count + 2)), list(range(3, 2 * count + 3, 2)))


def test_record_plays_a_game_to_the_end_of_its_win(tmp_path):
    path = tmp_path / "game.gif"
    options = "record", "--port", "virtual", "--disks", 1, "-o", path
    assert run(*options, "--game").exit_code == 0
    assert 8 < gif_seconds(path) < 12
    assert run(*options, "--presses", "a b, u", "--seconds", 2).exit_code == 0
    assert gif_seconds(path) == 2
    assert "--presses takes" in run(*options, "--presses", "A-C").stderr


def test_record_joins_a_persons_game_on_a_real_board():
    board, recording = virtual(puzzle={"disks": 1}), Recording()
    inner, began_s = board.link, board.link.now_s()

    class Cable(Link):
        write, now_s = staticmethod(inner.write), staticmethod(inner.now_s)

        def read(self, wait_s):
            second = inner.now_s() - began_s
            inner.buttons.closed = 2 * (1 < second < 1.2) + 4 * (2 < second < 2.2)
            return inner.read(wait_s)

    for command in "play", "press A", "press B":
        board.send(command)
    board.link = board.exchange.link = Cable()
    film_game(board, recording, None, None, print)
    assert board.send("scores")["best"].startswith("1:2:")
    assert 8 < recording.length_s < 12


def test_status_gives_settings_and_scores(monkeypatch):
    board = virtual()
    for command in "play 1", "press A", "press C":
        board.send(command)
        board.wait(0.6)
    board.send("off")
    monkeypatch.setattr("hanoi.board.connect.connect", lambda *_: nullcontext(board))
    text = run("status").stdout
    assert "switched off" in text
    assert "Games 1, won 1, perfect 1\nBest with 1 disk: 1 move (minimum 1) in 0.6 s" in text
    facts = json.loads(run("status", "--json").stdout)
    assert (facts["wins"], facts["best"]) == (1, {"1": {"moves": 1, "time_ms": 600}})


@pytest.mark.parametrize("command", ["watch --once", "record -o dark.gif"])
def test_a_dark_board_is_not_waited_for(monkeypatch, tmp_path, command):
    board = virtual()
    board.send("sleep")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hanoi.board.connect.connect", lambda *_, **__: nullcontext(board))
    result = run(*command.split())
    assert (result.exit_code, result.stderr) == (
        2,
        "The board is asleep. `hanoi send on` wakes it.\n",
    )


@pytest.mark.parametrize(
    ("max_ma", "healthy", "words"),
    [(2000, True, "in full"), (150, True, "% of that"), (55, False, "too dim")],
)
def test_doctor_says_how_much_the_limit_dims(max_ma, healthy, words):
    board = virtual()
    board.link.flash_files[CONFIG_FILE] = json.dumps({"leds": {"max_ma": max_ma}}).encode()
    board.power_cycle()
    (finding,) = [finding for finding in examine(board) if "max_ma" in finding.text]
    assert finding.healthy == healthy
    assert words in finding.text
    if max_ma < 2000:
        assert f"{max(map(max, board.link.strips.wires))} of 255" in finding.text


@pytest.mark.parametrize("disks", [3, 5, 64])
def test_the_default_config_is_told_its_brightness_and_not_warned(disks):
    board = virtual(puzzle={"disks": disks})
    percent = round(max(map(max, board.link.strips.wires)) / 2.55)
    line = settings_summary(board.status())
    (finding,) = [finding.text for finding in examine(board) if "max_ma" in finding.text]
    assert line.startswith(f"Brightness {percent}%, the most that max_ma allows")
    assert f"allows brightness up to {percent}%" in finding
    assert "dim" not in line + finding

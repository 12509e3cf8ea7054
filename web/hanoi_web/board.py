"""A real board, on the port that the page has open. The page makes one of these calls at a time."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

import click

from hanoi import install as installing
from hanoi.board import clock, controls
from hanoi.board.client import Board
from hanoi.bringup import led_setup
from hanoi.config import stored
from hanoi.errors import FirmwareStoppedError, InputError, LinkError
from hanoi.image.manifest import MANIFEST_FILE, Manifest
from hanoi.install import backup, removal
from hanoi.install.backup_file import Backup
from hanoi.puzzle.moves import MAX_DISKS, Task, counted
from hanoi.puzzle.reference import most_disks
from hanoi.verify import wording as verdict_wording
from hanoi.verify.stream import Window
from hanoi.verify.verdict import Verdict
from hanoi_web import Json, frames, page, wording
from hanoi_web.build import CONFIG_PATH, config_in
from hanoi_web.places import count_in

_USUAL_MOVES = 2**20  # which is 20 disks under the classic rules
_PROGRESS_EVERY_S = 0.1

_link = page.WebSerialLink()
_board = Board(_link)
_paused_game_timer = controls.PausedGameTimer()


def identify() -> Json:
    """What is on the port. If the firmware answers, the result has `facts` about it. Otherwise it
    has a `title` that says what is wrong.
    """
    _board.info = {}
    try:
        _board.hello()
    except FirmwareStoppedError:
        return {"title": "No firmware is running"}
    except LinkError as error:
        title = "This board needs an update" if _board.info else "The board does not answer"
        return {"title": title, "problems": list(map(wording.for_page, error.problems))}
    frame()  # Fail now if the picture cannot be read, before the page starts showing it.
    info = _board.info
    manifest = Manifest.decode(_firmware_files()[MANIFEST_FILE])
    is_ours = manifest and manifest.build == info.get("build")
    facts = {
        "Firmware": info["firmware"] + (", as in this page" if is_ours else ", not this page’s"),
        "Runs on": info["platform"],
        "LEDs": f"{info['layout']}, {info['width']} × {info['height']}",
        "Servos": info["servos"],
    }
    return {"facts": facts}


def frame() -> Json:
    view = _board.view()
    _paused_game_timer.restart_if_due(_board, view.status)
    return frames.frame_of(view)


def use(control: str, arguments: list[str], confirmed: bool) -> Json:
    """Unless it is `confirmed`, a control that would end a game does nothing, and says so."""
    status = _board.status()
    plan = frames.plan_for(status, control, arguments)
    if controls.loses_game(status, plan) and not confirmed:
        return {"endsGame": True}
    controls.carry_out(_board, plan)
    return frames.note_of(plan)


def send(command: str) -> dict[str, str]:
    return _board.send(command)


def command(text: str) -> str:
    reply = _board.send(text)
    return "\n".join([*reply.notes, *map("=".join, reply.items())]) or "ok"


def set_clock_module() -> None:
    clock.set_module(_board)


def verify(options: dict[str, str]) -> Json:
    typed = {name: text.strip() for name, text in options.items() if text.strip()}
    rules = _board.rules()
    disks = count_in(typed.get("disks", str(most_disks(rules, _USUAL_MOVES))), "disks")
    count = count_in(typed["count"], "count") if "count" in typed else None
    if not 1 <= disks <= MAX_DISKS:
        raise InputError(f"Choose 1 to {MAX_DISKS} disks.", field="disks")
    window = Window.of(
        Task("A" * disks, "C", rules), count_in(typed.get("start", "0"), "start"), count
    )
    done = 0
    told_s = 0.0

    def on_moves(moves: int) -> None:
        nonlocal done, told_s
        done += moves
        if _link.now_s() - told_s > _PROGRESS_EVERY_S:
            told_s = _link.now_s()
            if not page.ask("progress", f"{done:,} of {window.count:,} moves", done / window.count):
                raise InputError(f"Stopped after {counted(done, 'move')}, so there is no verdict.")

    verdict = _board.verify(disks, start=window.start, count=count, rules=rules, on_moves=on_moves)
    return _in_words(verdict, f"Right: the solver's {counted(verdict.moves, 'move')}.")


def install(toml: str | None = None) -> Json:
    config = None if toml is None else config_in(toml)
    verdict = installing.install(_link, _firmware_files(), config, _dialogue()).verdict
    return _in_words(verdict, f"Installed and running. {verdict.moves:,} moves were all right.")


def read_config() -> str:
    return stored.as_toml(removal.read_config(_link))


def set_up(toml: str) -> Json:
    def save(new_toml: str) -> None:
        page.ask("config", new_toml)

    given, firmware = toml if toml.strip() else None, _firmware_files()
    verdict = led_setup.set_up(_link, firmware, given, _ask, _dialogue(), save, CONFIG_PATH).verdict
    return _in_words(verdict, "Set up, and showing the towers. The config is in Build.")


def back_up() -> Json:
    made = backup.back_up(_link)
    return {"name": made.file_name, "base64": b64encode(made.encode()).decode()}


def restore(name: str, content: memoryview) -> Json:
    saved = Backup.decode(bytes(content), name)
    verdict = backup.restore(_link, _firmware_files(), saved, _dialogue()).verdict
    return _in_words(verdict, f"Restored the backup of {saved.local_date}.")


def _in_words(verdict: Verdict, if_right: str) -> Json:
    if verdict.wrong:
        text, _, details = click.unstyle(verdict_wording.failure(verdict.wrong)).partition("\n")
        return {"ok": False, "text": text, "details": details}
    return {
        "ok": True,
        "text": f"{if_right}\n{verdict_wording.what_was_checked(verdict, name_commands=False)}",
    }


@cache
def _firmware_files() -> dict[str, bytes]:
    """The firmware for a board. scripts/build_web.py compiles it, since a browser cannot."""
    folder = Path(str(files("hanoi_web") / "for_board"))
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _dialogue() -> installing.Dialogue:
    return installing.Dialogue(_say, _confirm, _keep, wording.PageWording())


def _ask(question: str, choices: Sequence[str]) -> str:
    if not isinstance(answer := page.ask("ask", question, choices), str):
        raise InputError("Stopped. Nothing was changed.")
    return answer


def _say(text: str) -> None:
    page.ask("say", wording.with_box_names(text))


def _confirm(question: str) -> bool:
    return page.ask("confirm", wording.with_box_names(question)) is True


def _keep(to_keep: dict[str, bytes]) -> str:
    return str(page.ask("keep", {name: b64encode(data).decode() for name, data in to_keep.items()}))

"""Putting the firmware on a board that has MicroPython, and losing nothing that was there.

Every question and check comes before the first change, and the changes can be interrupted
anywhere and run again. The web page installs through this package too, so it is given its files
ready-made, talks only through a Dialogue, and imports nothing that a browser lacks.
"""

from typing import NamedTuple

from hanoi.board import clock_module
from hanoi.board.client import Board
from hanoi.board.wording import ARM_NEEDS
from hanoi.config import stored
from hanoi.config.schema import Config
from hanoi.errors import InputError, LinkError
from hanoi.image.boards import model_running
from hanoi.install import outcome, settings
from hanoi.install.dialogue import Dialogue
from hanoi.install.file_system import FileSystem
from hanoi.install.plan import Plan
from hanoi.install.repl import BOOT_FILE, Repl
from hanoi.install.starting import Transcript, start_and_verify, stop
from hanoi.protocol.link import Link
from hanoi.verify.verdict import Verdict
from hanoi_firmware import CONFIG_FILE

__all__ = ["Dialogue", "Installed", "install"]


class Installed(NamedTuple):
    verdict: Verdict
    settings: stored.Settings  # the config that the board now holds


def install(
    link: Link, files: dict[str, bytes], config: Config | None, dialogue: Dialogue
) -> Installed:
    """`files` is `hanoi.image.firmware.bundle()`. With no config, the board keeps its own."""
    transcript = Transcript(link)
    board_files = stop(transcript)
    try:
        plan, update = _prepare(board_files, files, config, dialogue)
    except InputError:
        board_files.restart()  # nothing has changed, so whatever it was doing can go on
        raise
    plan.carry_out(board_files, dialogue.say)
    dialogue.say("Restarting the board")
    verdict = start_and_verify(transcript, board_files, plan.manifest.build)
    status = Board(transcript).status()
    if update.config:
        for remark in outcome.remarks(status, update.config, update.keys_asked_for):
            dialogue.say(remark)
    if status.why in ARM_NEEDS:
        dialogue.say(ARM_NEEDS[status.why])
    for line in clock_module.summary(status):
        dialogue.say(line)
    return Installed(verdict, update.settings)


def _prepare(
    board_files: FileSystem, files: dict[str, bytes], config: Config | None, dialogue: Dialogue
) -> tuple[Plan, settings.Update]:
    boot_problem = model = None
    if isinstance(board_files, Repl):
        runtime = board_files.runtime()
        if problem := runtime.problem():
            board_files.restart()
            raise LinkError(problem)
        boot_problem, model = board_files.boot_problem, model_running(runtime.machine)
    update = settings.Update.of(board_files.read(CONFIG_FILE), config)
    plan = Plan.make(board_files, files, update.new_json, [BOOT_FILE] if boot_problem else [])
    plan.check_room(board_files.space())
    if boot_problem:
        dialogue.say(boot_problem)
        dialogue.insist(
            f"Set {BOOT_FILE} aside, as {plan.set_aside[BOOT_FILE]}?",
            f"Mend {BOOT_FILE}, or agree to set it aside.",
        )
    update.agree(model, dialogue)
    return plan, update

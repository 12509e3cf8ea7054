"""A board that has been stopped so that its files can be read, and the steps of installing on it."""

from typing import NamedTuple, Self

from hanoi.board import clock_module
from hanoi.board.client import Board
from hanoi.board.wording import servo_problem
from hanoi.config import stored
from hanoi.config.schema import Config
from hanoi.errors import InputError, LinkError
from hanoi.image.boards import Model, model_running
from hanoi.install import overrides
from hanoi.install.dialogue import Dialogue
from hanoi.install.plan import Plan
from hanoi.install.repl import BOOT_FILE, Repl
from hanoi.install.settings import ConfigUpdate
from hanoi.install.starting import RecordingLink, resume_servos, start_and_verify, stop
from hanoi.protocol.link import Link
from hanoi.verify.verdict import Verdict
from hanoi_firmware import CONFIG_FILE


class Installed(NamedTuple):
    verdict: Verdict
    settings: stored.Settings  # the config that the board now holds
    keys_asked_for: set[str]  # those that the new config mentions or changes


def install(
    link: Link, firmware: dict[str, bytes], config: Config | None, dialogue: Dialogue
) -> Installed:
    """`firmware` is `hanoi.image.firmware.bundle()`. With no config, the board keeps its own."""
    with StoppedBoard(link) as board:
        return board.install(firmware, config, dialogue)


class StoppedBoard:
    """The constructor stops the board's program. Use this in a `with`, which starts the program
    again at its end, even if the user has declined a question or given bad input.

    Servos that were running go on afterwards. Give `resumes_servos=False` for work during which a
    person may reach into them.
    """

    def __init__(self, link: Link, resumes_servos: bool = True) -> None:
        self._link = RecordingLink(link)
        self.files, servos_were_running = stop(self._link)
        self._resumes_servos = resumes_servos and servos_were_running
        self._needs_restart = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        # After any other error the link may be lost, or in the middle of an exchange.
        if self._needs_restart and (error is None or isinstance(error, InputError)):
            self.files.restart()
            if self._resumes_servos:
                resume_servos(self._link)

    def settings(self) -> stored.Settings | None:
        """The board's config, or None if that is missing or damaged."""
        config_json = self.files.read(CONFIG_FILE)
        return None if config_json is None else stored.decode(config_json)

    def model(self) -> Model | None:
        """Which board its MicroPython was built for, if that is known.

        Raises LinkError if the firmware cannot run on that MicroPython.
        """
        if not isinstance(self.files, Repl):
            return None
        runtime = self.files.runtime()
        if problem := runtime.problem():
            self.files.restart()
            raise LinkError(problem.cause, problem.remedy)
        return model_running(runtime.machine)

    def install(
        self, firmware: dict[str, bytes], config: Config | None, dialogue: Dialogue
    ) -> Installed:
        """Install the firmware and the config, and keep the board's saved progress."""
        installed = self.copy_and_start(firmware, config, dialogue, record_files={})
        if self._resumes_servos and resume_servos(self._link):
            dialogue.say("The servos were running before, so they go on.")
        if config:
            status = Board(self._link).status()
            for remark in overrides.remarks(status, config, installed.keys_asked_for):
                dialogue.advise(remark)
        self.say_what_needs_attention(dialogue)
        return installed

    def copy_and_start(
        self,
        firmware: dict[str, bytes],
        config: Config | None,
        dialogue: Dialogue,
        record_files: dict[str, bytes],
    ) -> Installed:
        """Ask what must be asked, copy the files, start the board, and verify it."""
        model = self.model()
        boot_problem = self.files.boot_problem if isinstance(self.files, Repl) else None
        update = ConfigUpdate.of(self.files.read(CONFIG_FILE), config)
        data_files = record_files | update.new_files
        plan = Plan.make(self.files, firmware, data_files, [BOOT_FILE] if boot_problem else [])
        plan.check_room(self.files.space())
        if boot_problem:
            dialogue.say(boot_problem)
            dialogue.require_yes(
                f"Set {BOOT_FILE} aside, as {plan.set_aside[BOOT_FILE]}?",
                f"Mend {BOOT_FILE}, or agree to set it aside.",
            )
        update.confirm(model, dialogue)

        self._needs_restart = False
        plan.carry_out(self.files, dialogue.say)
        dialogue.say("Restarting the board")
        verdict = start_and_verify(self._link, self.files, plan.manifest.build)
        return Installed(verdict, update.settings, update.keys_asked_for)

    def say_what_needs_attention(self, dialogue: Dialogue) -> None:
        """Report the servos and the clock module, once the firmware is running again."""
        status = Board(self._link).status()
        if problem := servo_problem(status):
            dialogue.advise(problem)
        for line in clock_module.summary(status, dialogue.wording):
            dialogue.say(line)

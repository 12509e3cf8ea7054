"""Running a command on one board, or on several side by side, and printing what came of it.

With several boards, each has a thread of its own. Only the main thread writes to the terminal or
reads from it, so that a question is not overwritten and Ctrl-C always works.
"""

import json
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import click

from hanoi.cli import options, streams
from hanoi.cli.terminal_io import Terminal
from hanoi.errors import InputError

if TYPE_CHECKING:
    from hanoi.board.selection import Selected

_CTRL_C_POLL_S = 0.1  # on Windows, Ctrl-C does not end a wait that has no timeout


class Outcome(NamedTuple):
    """What a command has to report about one board."""

    text: str  # printed if it is the only board
    row: str  # printed after the board's name if there are several
    facts: dict[str, Any]  # printed with --json
    exit_status: int = 0


Work = Callable[[str | None, Terminal], Outcome]


def board_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command --port, --all and --json, which it passes to `run_on_boards`."""
    ports = click.option(
        "--port",
        "-p",
        "ports",
        multiple=True,
        help=f"{options.PORT_HELP} Repeat it for several boards.",
    )
    all_boards = click.option("--all", "all_boards", is_flag=True, help="Every connected board.")
    return ports(all_boards(options.as_json(command)))


def run_on_boards(
    work: Work, ports: Sequence[str], all_boards: bool, as_json: bool, yes: bool = False
) -> NoReturn:
    """Call `work` with each board's port, print the outcomes, and exit with the worst status."""
    with Terminal(yes) as terminal:
        if not all_boards and len(ports) <= 1:
            outcomes = [work(ports[0] if ports else None, terminal)]
            report = json.dumps(outcomes[0].facts) if as_json else outcomes[0].text
        else:
            boards = _select(ports, all_boards)
            outcomes = _side_by_side(work, boards, terminal)
            report = (_as_json_list if as_json else _as_rows)(boards, outcomes)
    click.echo(report)
    sys.exit(max(outcome.exit_status for outcome in outcomes))


def _select(ports: Sequence[str], all_boards: bool) -> list["Selected"]:
    from hanoi.board import names, selection

    if not all_boards:
        return selection.listed(ports)
    if ports:
        raise InputError("Give --all or --port, not both.")
    if absent := [name for name, port in names.named_ports().items() if port is None]:
        options.say(f"Left out, because they are not plugged in: {', '.join(absent)}")
    return selection.everything()


def _side_by_side(work: Work, boards: list["Selected"], terminal: Terminal) -> list[Outcome]:
    from concurrent.futures import Future

    from hanoi.board.connect import SIMULATED_PORTS

    outcomes: dict[int, Outcome] = {}
    for_main_thread: SimpleQueue[Callable[[], None]] = SimpleQueue()
    # Simulated boards run inside this program and share its modules, so they take turns.
    simulator_lock = threading.Lock()

    def call_in_main_thread(function: Callable[[], Any]) -> Any:
        result: Future[Any] = Future()

        def call() -> None:
            try:
                result.set_result(function())
            except Exception as error:
                result.set_exception(error)

        for_main_thread.put(call)
        return result.result()

    def work_on(index: int, board: "Selected") -> None:
        try:
            with simulator_lock if board.port in SIMULATED_PORTS else nullcontext():
                outcome = work(board.port, terminal.for_board(board.label, call_in_main_thread))
        except Exception as error:  # one bad board must not stop the others
            message = streams.explain(error)
            outcome = Outcome(message, message, {"error": message}, streams.NO_VERDICT)
        for_main_thread.put(partial(outcomes.__setitem__, index, outcome))

    for index, board in enumerate(boards):
        threading.Thread(target=work_on, args=(index, board), daemon=True).start()
    while len(outcomes) < len(boards):
        with suppress(Empty):
            for_main_thread.get(timeout=_CTRL_C_POLL_S)()
    return [outcomes[index] for index in range(len(boards))]


def _as_json_list(boards: list["Selected"], outcomes: list[Outcome]) -> str:
    return json.dumps(
        [
            {"board": board.label, "port": board.port, "ok": not outcome.exit_status}
            | outcome.facts
            for board, outcome in zip(boards, outcomes, strict=True)
        ]
    )


def _as_rows(boards: list["Selected"], outcomes: list[Outcome]) -> str:
    label_width = max(len(board.label) for board in boards)
    rows = []
    for board, outcome in zip(boards, outcomes, strict=True):
        head = f"{board.label:<{label_width}}  {('ok', 'WRONG', 'ERROR')[outcome.exit_status]:<7}"
        rows.append((head + outcome.row.replace("\n", "\n" + " " * len(head))).rstrip())
    return "\n".join(rows)

"""Every serial command. To add one, write a function under @command; `help` lists it.

A command reads all its arguments before it changes anything. It returns its reply's
`key=value` words, a list of lines for people, or nothing.
"""

from .. import LONGEST_STREAM_MOVES
from ..core.counts import from_count, to_count
from ..core.director import CLOCK, MODE_NAMES, PLAY
from ..core.moves import MAX_DISKS, PEG_NAMES
from ..defaults import LONGEST_MOVE_MS, SERVO_NAMES
from ..lights.colours import BLUE, GREEN, RED, WHITE
from .arguments import LARGEST_COUNT, Puzzle, RefusalError
from .status import info, move_text, status, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..core.game import Game
    from ..core.show import Show
    from ..device import Device
    from ..motion.servos import Servos
    from .arguments import Arguments

    Handler = Callable[[Device, Arguments], str | list[str] | None]


class Command:
    def __init__(self, usage: str, summary: str, run: "Handler") -> None:
        self.help = f"{usage:<28}{summary}"
        self.order = len(COMMANDS)
        self.run = run


COMMANDS: dict[str, Command] = {}


def command(usage: str, summary: str) -> "Callable[[Handler], Handler]":
    def register(run: "Handler") -> "Handler":
        COMMANDS[usage.split(" ", 1)[0]] = Command(usage, summary, run)
        return run

    return register


def _steer(device: "Device", arguments: "Arguments") -> "Show":
    arguments.end()
    device.keeper.save_soon()
    return device.director.visit_show()


def _refuse_with_arm(device: "Device") -> None:
    if device.director.arm:
        raise RefusalError(
            "real disks cannot jump; use step, back, or restack them and confirm POS"
        )


def _need_free_arm(device: "Device") -> None:
    arm = device.director.arm
    if arm and not arm.ready():
        raise RefusalError(f"the arm is {arm.state_name()}")


def _game(device: "Device", arguments: "Arguments") -> "Game":
    arguments.end()
    if device.director.mode != PLAY:
        raise RefusalError("no game is on; type play")
    return device.director.game


def _servos(device: "Device") -> "Servos":
    if not device.servos:
        raise RefusalError("no servos are configured; set servos.kind in hanoi.toml")
    return device.servos


def _tag(arguments: "Arguments") -> int:
    if arguments.tag is None:
        raise RefusalError("this sends binary data, so it needs a tag; see docs/protocol.md")
    return arguments.tag


@command("help", "this list")
def _help(device: "Device", arguments: "Arguments") -> list[str]:
    return [entry.help for entry in sorted(COMMANDS.values(), key=lambda entry: entry.order)]


@command("status", "where the puzzle stands")
def _status(device: "Device", arguments: "Arguments") -> str:
    return status(device)


@command("info", "versions and wiring")
def _info(device: "Device", arguments: "Arguments") -> str:
    return info(device)


@command("new N [FROM TO] | POS [TO]", "show another puzzle")
def _new(device: "Device", arguments: "Arguments") -> None:
    _refuse_with_arm(device)
    puzzle = arguments.puzzle()
    show = _steer(device, arguments)
    puzzle.load(show.table.solver)
    show.jumped()


@command("run", "go on")
def _run(device: "Device", arguments: "Arguments") -> None:
    _steer(device, arguments).running = True
    if device.director.arm:
        device.director.arm.resume()


@command("pause", "wait after this move")
def _pause(device: "Device", arguments: "Arguments") -> None:
    _steer(device, arguments).running = False


@command("step", "pause and make one move")
def _step(device: "Device", arguments: "Arguments") -> None:
    _need_free_arm(device)
    show = _steer(device, arguments)
    show.running = False
    show.step()


@command("back", "pause and take one back")
def _back(device: "Device", arguments: "Arguments") -> None:
    _need_free_arm(device)
    show = _steer(device, arguments)
    show.running = False
    show.back()


@command("seek K", "jump to after K moves")
def _seek(device: "Device", arguments: "Arguments") -> None:
    _refuse_with_arm(device)
    made = arguments.number("K", 0, from_count(device.director.last_show().table.solver.total))
    show = _steer(device, arguments)
    show.table.solver.seek(to_count(made))
    show.jumped()


@command("pace MS", "milliseconds per move")
def _pace(device: "Device", arguments: "Arguments") -> None:
    move_ms = arguments.number("MS", 1, LONGEST_MOVE_MS)
    show = _steer(device, arguments)
    show.move_ms, show.waited_ms = move_ms, 0


@command("play [N | POS]", "start a game")
def _play(device: "Device", arguments: "Arguments") -> None:
    director = device.director
    if not arguments.words:
        director.start_game()
        return
    _refuse_with_arm(device)
    puzzle = arguments.puzzle()
    arguments.end()
    if not puzzle.total():
        raise RefusalError("that position is already solved")
    director.game.disks = len(puzzle.position)
    director.switch_to(PLAY)
    puzzle.load(director.table.solver)
    director.game.begin_here()


@command("deal [N]", "start a game from a scramble")
def _deal(device: "Device", arguments: "Arguments") -> None:
    _refuse_with_arm(device)
    game = device.director.game
    disks = arguments.number("N", 1, MAX_DISKS) if arguments.words else game.disks
    arguments.end()
    game.disks = disks
    device.director.switch_to(PLAY)
    game.deal()


@command("press PEG", "as a tap on its button")
def _press(device: "Device", arguments: "Arguments") -> None:
    peg = arguments.choice("PEG", PEG_NAMES)
    arguments.end()
    if not device.director.press(peg):
        device.director.tap(peg)


@command("undo", "take back your move")
def _undo(device: "Device", arguments: "Arguments") -> None:
    _need_free_arm(device)
    if not _game(device, arguments).undo():
        raise RefusalError("there is no move to undo")


@command("hint", "the best next move")
def _hint(device: "Device", arguments: "Arguments") -> str:
    return words([("next", move_text(_game(device, arguments).hint()))])


@command("mode show|play|clock", "live in this mode")
def _mode(device: "Device", arguments: "Arguments") -> None:
    mode = arguments.choice("the mode", MODE_NAMES)
    arguments.end()
    if mode == CLOCK:
        _refuse_with_arm(device)
    device.director.home = mode
    device.director.go_home()
    device.keeper.save_soon()


@command("clock SINCE NOW MS", "set the clock, in Unix seconds")
def _clock(device: "Device", arguments: "Arguments") -> None:
    _refuse_with_arm(device)
    director = device.director
    since_s = arguments.number("SINCE", -(1 << 40), 1 << 40)
    now_s = arguments.number("NOW", since_s, 1 << 40)
    move_ms = arguments.number("MS", 1, LONGEST_MOVE_MS)
    arguments.end()
    made, waited_ms = divmod((now_s - since_s) * 1000, move_ms)
    clock = director.clock
    if not clock.table.solver.seek(to_count(made)):
        raise RefusalError("at that pace the clock would have finished; choose a later date")
    clock.jumped()
    # int(str()) is the one sure way from a big-integer object back to a small integer.
    clock.move_ms, clock.waited_ms = move_ms, int(str(waited_ms))
    director.clock_since_s = since_s
    director.home = CLOCK
    director.go_home()
    device.keeper.save_soon()


@command("stop", "stop the servos at once")
def _stop(device: "Device", arguments: "Arguments") -> None:
    if device.servos:
        device.servos.stop()
    device.director.halt()


@command("release", "let the servos go limp")
def _release(device: "Device", arguments: "Arguments") -> None:
    servos = _servos(device)
    _stop(device, arguments)
    servos.release()
    if device.director.arm:
        device.director.arm.lose_track()  # a limp arm invites hands


@command("confirm [POS]", "the real disks stand like this")
def _confirm(device: "Device", arguments: "Arguments") -> None:
    director = device.director
    arm = director.arm
    if not (arm and arm.calibrated):
        raise RefusalError("there is no calibrated arm; run hanoi calibrate")
    position = arguments.position() if arguments.words else None
    arguments.end()
    if arm.state_name() == "moving":
        raise RefusalError("the arm is moving; type stop first")
    if position:
        if len(position) > len(arm.levels_us):
            raise RefusalError(f"the arm is calibrated for {len(arm.levels_us)} disks")
        Puzzle(position, 0).load(director.table.solver)
        director.table.start_from_here()
    director.confirm()


@command("jog SERVO US [US_PER_S]", "move one servo by hand")
def _jog(device: "Device", arguments: "Arguments") -> None:
    servos = _servos(device)
    servo = arguments.choice("SERVO", SERVO_NAMES[: len(servos.axes)])
    axis = servos.axes[servo]
    width_us = arguments.number("US", axis.min_us, axis.max_us)
    speed = servos.speed_us_per_s
    speed = arguments.number("US_PER_S", 50, speed) if arguments.words else speed
    arguments.end()
    if servos.state_name() == "moving" and not (servos.jogging and axis.moving):
        raise RefusalError("another motion is under way; wait, or type stop")
    servos.jog(servo, width_us, speed)


@command("test PEG COLOUR | off", "light one tower")
def _test(device: "Device", arguments: "Arguments") -> None:
    peg = arguments.choice("PEG", ("A", "B", "C", "off"))
    if peg == 3:
        device.director.end_wiring_test()
        return
    colour = arguments.choice("COLOUR", ("red", "green", "blue", "white"))
    device.director.test_wiring(peg, (RED, GREEN, BLUE, WHITE)[colour])


@command("events on|off", "the lines that start with *")
def _events(device: "Device", arguments: "Arguments") -> None:
    device.events.wanted = arguments.choice("events", ("off", "on")) == 1


@command("faults [clear]", "what has gone wrong")
def _faults(device: "Device", arguments: "Arguments") -> list[str]:
    if arguments.words:
        arguments.choice("faults", ("clear",))
        device.faults.clear()
    return device.faults.lines()


@command("bench solver N|loop|result", "measure the board")
def _bench(device: "Device", arguments: "Arguments") -> str | None:
    from ..bench import LoopProbe, time_solver

    what = arguments.choice("bench", ("solver", "loop", "result"))
    if what == 0:
        return words(time_solver(device.meter, arguments.number("N", 1, MAX_DISKS)))
    if what == 1:
        device.probe = LoopProbe(device.meter)
        return None
    if not device.probe:
        raise RefusalError("type bench loop first")
    return words(device.probe.result())


@command("stream K COUNT PUZZLE", "moves in binary, for programs")
def _stream(device: "Device", arguments: "Arguments") -> None:
    tag = _tag(arguments)
    made = arguments.number("K", 0, LARGEST_COUNT)
    moves = arguments.number("COUNT", 0, LONGEST_STREAM_MOVES)
    puzzle = arguments.puzzle()
    arguments.end()
    stream = device.stream
    stream.active = False
    puzzle.load(stream.solver)
    if not stream.solver.seek(to_count(made)):
        raise RefusalError(f"K must be at most {from_count(stream.solver.total)}")
    stream.start(tag, moves)


@command("view", "status and pixels, for programs")
def _view(device: "Device", arguments: "Arguments") -> None:
    payload = status(device).encode() + b"\n" + device.display.canvas.pixels
    device.stream.send_view(_tag(arguments), payload)

"""Plants one-token faults in the firmware, and asks plain `verify` about each.

A fault that `verify` passes is then put through a far wider show and game, read by other code than
the judge's. If a move, an event or a resting position differs there, the fault was missed.
"""

import ast
import copy
import importlib
import multiprocessing
import signal
import sys
from itertools import groupby
from math import dist, hypot
from typing import NamedTuple

from hanoi import shim
from hanoi.board.client import Board
from hanoi.image.firmware import SOURCE
from hanoi.simulators import virtual
from hanoi_firmware.lights.layouts import UNUSED, Layout
from support.boards import config

FILES = [
    "core/solver",
    "core/rules/classic",
    "core/bulk",
    "core/counts",
    "core/moves",
    "core/table",
    "core/mover",
    "core/scene",
    "modes/show",
    "protocol/announcer",
    "lights/display",
    "lights/towers",
    "lights/shapes",
    "lights/canvas",
    "lights/layouts",
    "lights/packer",
]
LAYOUTS = {
    "strips": {},
    "chain": {"layout": "chain", "reversed": ["B"], "skip": [1, 2, 0], "order": "GRBW"},
    "matrix": {"layout": "matrix", "width": 32, "height": 8, "max_ma": 1000},
}
_SPARED = ("save", "report")  # these make the saved record and the status, and no move
_PATIENCE_CPU_S = 6
_PATIENCE_S = 300
_DARK = (0, 0, 0)
_PAIRS = [
    (ast.Add, ast.Sub),
    (ast.Mult, ast.FloorDiv),
    (ast.LShift, ast.RShift),
    (ast.BitAnd, ast.BitOr),
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.And, ast.Or),
    ("min", "max"),
    ("source", "target"),
    ("source_of", "target_of"),
    ("MOVED", "TOOK_BACK"),
]
_OTHER = dict(_PAIRS) | {second: first for first, second in _PAIRS}


class Mutant(NamedTuple):
    file: str
    node: int  # its place in ast.walk
    line: int
    change: str


def mutants():
    found = []
    for file in FILES:
        nodes = list(ast.walk(_tree(file)))
        spared = {
            inner
            for node in nodes
            if getattr(node, "name", "") in _SPARED
            for inner in ast.walk(node)
        }
        for index, node in enumerate(nodes):
            changed = copy.copy(node)
            if node not in spared and _mutate(changed):
                change = f"{ast.unparse(node)}  ->  {ast.unparse(changed)}"
                found.append(Mutant(file, index, node.lineno, change))
    return found


def outcome(mutant, layout, reference):
    """One of wrong, no verdict, harmless and missed. `reference` is `behaviour(None, layout)`."""
    verdict = _in_child(mutant, _verify, layout)
    if verdict != "right":
        return verdict or "no verdict"
    return "harmless" if _same(behaviour(mutant, layout), reference) else "missed"


def behaviour(mutant, layout):
    return _in_child(mutant, _wide_run, layout)


def _tree(file):
    return ast.parse((SOURCE / f"{file}.py").read_text())


def _mutate(node):
    """Change one token of this node, if it has one to change."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in _OTHER:
            node.op = _OTHER[type(op)]()
        case ast.Compare(ops=[op, *rest]) if type(op) in _OTHER:
            node.ops = [_OTHER[type(op)](), *rest]
        case ast.Constant(value=bool(value)):
            node.value = not value
        case ast.Constant(value=int(value)):
            node.value = value + 1
        case ast.Name(id=name, ctx=ast.Load()) if name in _OTHER:
            node.id = _OTHER[name]
        case _:
            return False
    return True


def _in_child(mutant, job, layout):
    """The job's result with the fault planted, or None if the firmware crashes or hangs."""
    forking = multiprocessing.get_context("fork")
    ours, theirs = forking.Pipe(duplex=False)

    def work():
        signal.setitimer(signal.ITIMER_VIRTUAL, _PATIENCE_CPU_S)
        try:
            theirs.send(job(_planted_board(mutant, layout), layout))
        except Exception:
            theirs.send(None)

    child = forking.Process(target=work)
    child.start()
    theirs.close()
    try:
        if not ours.poll(_PATIENCE_S):
            raise TimeoutError(f"{mutant} is blocked")
        return ours.recv()
    except EOFError:
        return None
    finally:
        child.kill()
        child.join()


def _planted_board(mutant, layout):
    if mutant:
        tree = _tree(mutant.file)
        _mutate(list(ast.walk(tree))[mutant.node])
        get_code, planted = shim.FirmwareLoader.get_code, f"hanoi_firmware/{mutant.file}"
        shim.FirmwareLoader.get_code = lambda loader, name: (
            compile(tree, loader.path, "exec")
            if name.replace(".", "/") == planted
            else get_code(loader, name)
        )
    for name in [name for name in sys.modules if name.startswith("hanoi_firmware")]:
        del sys.modules[name]
    settings = config(leds=LAYOUTS[layout], puzzle={"move_ms": 3990, "invite_s": 0})
    return importlib.reload(virtual).VirtualBoard(settings.for_board(), real_time=False)


def _verify(link, layout):
    board = Board(link)
    board.hello()
    return "right" if board.verify().ok else "wrong"


def _wide_run(link, layout):
    """Every event line, and the towers on the wires whenever the disks rest."""
    leds = config(leds=LAYOUTS[layout]).leds.model_dump()
    device, wiring, seen, now_ms = link.device, Layout(leds), [], 0
    device.display.overlay = None
    steps = [2000] * 70  # the config's five disks, round and into the next solution
    for disks in 1, 2, 3, 4, 6, 8, 9, 12, 16, 17, 24, 33, 64:
        steps += [f"new {disks} B A", "pause", 2000, f"seek {2**disks * 2 // 5}", 2000]
        steps += ["step", 2000, "back", 2000, f"seek {2**disks - 1}", 2000, "back", 2000]
    steps += ["new CCABACBBAC B", "run", *[2000] * 12, "play 3", 2000]
    steps += [step for peg in "ACABBCBCBACBA" for step in (f"press {peg}", 2000)] + ["undo", 2000]
    for step in steps:
        if isinstance(step, str):
            link.write(f"{step}\n".encode())
        else:
            now_ms += step
            device.frame(now_ms)
        while device.serve():
            pass
        seen += [line for line in bytes(link.port.outgoing).splitlines() if line.startswith(b"*")]
        link.port.outgoing.clear()
        if isinstance(step, int) and device.director.current.scene.is_plain():
            seen.append(_picture(link.strips.wires, wiring, leds["order"]))
    return seen


def _picture(wires, wiring, order):
    """The colour at each tower, row and column. Grey is a peg, and counts as dark."""
    picture = {}
    for wire, places in zip(wires, wiring.wires, strict=True):
        for led, place in enumerate(places):
            colour = tuple(wire[led * len(order) + order.index(channel)] for channel in "RGB")
            if place != UNUSED and len(set(colour)) > 1:
                row, column = divmod(place, wiring.width)
                picture[column * 3 // wiring.width, row, column] = colour
    return picture


def _same(seen, reference):
    if seen is None or list(map(type, seen)) != list(map(type, reference)):
        return False
    return all(
        got == expected
        or isinstance(got, dict)
        and (
            _only_dimmer_or_brighter(got, expected)
            or _stacks(got, expected) == _stacks(expected, expected)
        )
        for got, expected in zip(seen, reference, strict=True)
    )


def _only_dimmer_or_brighter(got, expected):
    dim, bright = sorted([got, expected], key=_peak)
    scale = _peak(dim) / max(_peak(bright), 1)
    return _peak(dim) and all(
        abs(channel * scale - dimmed) < 2
        for place in dim | bright
        for channel, dimmed in zip(bright.get(place, _DARK), dim.get(place, _DARK), strict=True)
    )


def _peak(picture):
    return max(map(max, picture.values()), default=0)


def _stacks(picture, reference):
    """Each tower's hues from the bottom, as the nearest in the reference, however thick."""
    hues = sorted(set(map(_hue, reference.values())))
    nearest = (
        (tower, min(hues, key=lambda hue: dist(hue, _hue(colour)), default=None))
        for (tower, _, _), colour in sorted(picture.items())
    )
    return [tower_and_hue for tower_and_hue, _ in groupby(nearest)]


def _hue(colour):
    return tuple(round(channel / hypot(*colour), 1) for channel in colour)

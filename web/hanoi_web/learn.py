"""The mathematics of the position on view: its binary number, its calls and its graph."""

from hanoi.lesson.methods import METHODS, Halving, halvings, moves_by, program_text
from hanoi.puzzle import graph, reference
from hanoi.puzzle.moves import PEGS, Task
from hanoi.puzzle.reference import Transfer
from hanoi.puzzle.wording import in_binary
from hanoi_web import Json
from hanoi_web.frames import status_for_page
from hanoi_web.places import Place
from hanoi_web.stage import simulations

# A larger puzzle repeats the pictures of its smallest disks, so those are what is shown.
_TREE_LEVELS = 5
_GRAPH_DISKS = 5


def insight(name: str) -> Json:
    simulation = simulations[name]
    status = status_for_page(simulation.board.status())
    position, target = status["position"], status["to"]
    disks, playing = len(position), status["mode"] == "play"
    origin = simulation.trail[0] if playing else status["origin"]

    number = 2**disks - 1 - int(status["left"])
    sources = sorted(PEGS.replace(target, ""), key=lambda peg: peg != origin[-1])
    matches = [peg for peg in sources if _position_at(peg * disks, target, number) == position]
    source = (matches or sources)[0]
    stack = list(halvings(disks, source, target, number)) if matches and number else []
    number = number if matches else int(status["move"])

    whole = Halving(disks, source, target, 0)
    root = [call for call in stack if call.disks >= _TREE_LEVELS][-1:] or stack[:1] or [whole]
    moves_before = number - root[0].number if stack else 0
    larger = position[_GRAPH_DISKS:]
    path = simulation.trail if playing else _last_of_show(origin, target, int(status["move"]))
    return {
        "onRoute": bool(matches),
        "number": str(number),
        "bits": in_binary(number, disks),
        "stack": [_call(Transfer(*call[:3]), number - call.number) for call in stack],
        "tree": _tree(Transfer(*root[0][:3]), moves_before, _TREE_LEVELS),
        "puzzle": {"disks": str(disks), "from": source, "to": target},
        "path": _since_larger_disks_moved(path),
        "larger": larger,
    }


def graph_of(disks: int) -> Json:
    places = {position: graph.place(position) for position in graph.positions(disks)}
    return {"places": places, "edges": list(graph.edges(disks))}


def visit(name: str, position: str) -> None:
    """Go to a position: along the show or the game if it is on the way, or else by a jump."""
    simulation = simulations[name]
    status = status_for_page(simulation.board.status())
    target = status["to"]
    if status["mode"] == "play" and position != target * len(position):
        route = reference.between(status["position"], position)
        if reference.length(route) == 1 and status["state"] == "playing":
            move = next(reference.moves_of(route))
            commands = [f"press {peg}" for peg in status["held"] + move.source + move.target]
        else:
            commands = [f"play {position} {target}"]
    else:
        commands = ["pause", *_to_position_in_show(status, position)]
    for command in commands:
        simulation.send(command)


def shortest_game(start: str, goal: str) -> Place:
    moves = reference.moves_of(reference.between(start, goal))
    return {"position": start, "game": "".join(move.source + move.target for move in moves)}


def methods(disks: int) -> list[Json]:
    return [
        {
            "name": name,
            "idea": program.__doc__,
            "source": program_text(name),
            "moves": [str(move) for move in moves_by(name, disks, "A", "C")],
        }
        for name, program in METHODS.items()
    ]


def _to_position_in_show(status: Json, position: str) -> list[str]:
    target = status["to"]
    towers = [peg * len(position) for peg in PEGS if peg != target]
    for origin in filter(None, [status["origin"], *towers]):
        number = _distance(origin, target) - _distance(position, target)
        if number >= 0 and _position_at(origin, target, number) == position:
            return [f"new {origin} {target}", f"seek {number}"]
    return [f"new {position} {target}"]


def _distance(position: str, target: str) -> int:
    return reference.length(reference.gather(Task(position, target)))


def _position_at(origin: str, target: str, number: int) -> str:
    made, _ = reference.split(reference.gather(Task(origin, target)), number)
    return reference.position_after(origin, made)


def _call(call: Transfer, moves_before: int) -> Json:
    return {**call._asdict(), "move": str(moves_before + 2 ** (call.disks - 1))}


def _tree(call: Transfer, moves_before: int, levels: int) -> list[Json]:
    if not (call.disks and levels):
        return []
    first, second = call.halves()
    return [
        *_tree(first, moves_before, levels - 1),
        _call(call, moves_before),
        *_tree(second, moves_before + 2 ** (call.disks - 1), levels - 1),
    ]


def _last_of_show(origin: str, target: str, move: int) -> list[str]:
    """As many of the latest positions as can lie in one triangle of the graph."""
    first = max(move - 2**_GRAPH_DISKS, 0)
    made, rest = reference.split(reference.gather(Task(origin, target)), first)
    positions = [reference.position_after(origin, made)]
    for step in reference.moves_of(reference.split(rest, move - first)[0]):
        positions.append(reference.position_after(positions[-1], [step]))
    return positions


def _since_larger_disks_moved(positions: list[str]) -> list[str]:
    larger = positions[-1][_GRAPH_DISKS:]
    path = []
    for position in reversed(positions):
        if position[_GRAPH_DISKS:] != larger:
            break
        path.append(position[:_GRAPH_DISKS])
    return path[::-1]

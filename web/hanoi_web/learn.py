"""What the Learn view shows about the current position: the move's number in binary or base three,
the recursive calls that are under way, and the graph of positions.
"""

from collections.abc import Iterator
from typing import NamedTuple

from hanoi.errors import InputError
from hanoi.lesson.methods import METHODS, circuit, moves_by, program_text
from hanoi.puzzle import graph, reference
from hanoi.puzzle.moves import CLASSIC, PEGS, Move, counted
from hanoi.puzzle.reference import Transfer
from hanoi.puzzle.wording import counting_base, in_base
from hanoi_web import Json, player
from hanoi_web.places import Game, Puzzle, Show, is_tower

# For a large puzzle, the tree of calls and the graph are drawn for the smallest disks only, since
# the rest repeats that pattern.
_MOST_TREE_MOVES = 31
_GRAPH_DISKS = 5


class Call(NamedTuple):
    """A call of the recursive solution, and how many moves come before its first."""

    transfer: Transfer
    moves_before: int

    def parts(self) -> "Iterator[Call | int]":
        """In order: the calls that it makes, and the numbers of the moves that it makes itself."""
        made = self.moves_before
        for part in self.transfer.parts():
            yield made + 1 if isinstance(part, Move) else Call(part, made)
            made += reference.length([part])

    def includes(self, move: int) -> bool:
        return 0 < move - self.moves_before <= reference.length([self.transfer])

    def __str__(self) -> str:
        disks, source, target, _ = self.transfer
        return f"hanoi({disks}, {source}, {target})"


def explain() -> Json:
    """All that the Learn view shows about the current position. Every number is worked out from the
    count of moves in the board's status.
    """
    status, game = player.current.status(), player.current.game_on_view
    puzzle = (game or player.current.show).puzzle
    whole = Call(_tower_transfer(puzzle), 0)
    off_route = ""
    if not (is_tower(puzzle.start) and puzzle.target and puzzle.start != puzzle.goal):
        off_route = "This puzzle does not go from one full tower to another"
    elif status.move + status.left != reference.length([whole.transfer]):
        off_route = "The game has left the shortest way"
    stack = [] if off_route else _calls_under_way(whole, status.move)
    levels = reference.most_disks(puzzle.rules, _MOST_TREE_MOVES)
    root = ([whole] + [call for call in stack if call.transfer.disks >= levels])[-1]
    disks, source, target, rules = whole.transfer
    base = counting_base(rules, source)
    return {
        "move": str(status.move),
        "offRoute": off_route,
        "base": base,
        "digits": in_base(status.move, base, disks) if base else "",
        "movedDisk": stack[-1].transfer.disks if stack else 0,
        "stack": [str(call) for call in stack],
        "halving": [_halving(call, status.move) for call in stack if rules == CLASSIC],
        "tree": _tree(root, levels, stack),
        "treePlace": Puzzle(source * disks, target * disks, rules).place(),
        "rules": rules,
        "path": _since_larger_disks_moved(
            game.positions if game else _end_of_path(puzzle, status.move)
        ),
        "larger": status.position[_GRAPH_DISKS:],
    }


def graph_of(disks: int, rules: str) -> Json:
    places = {position: graph.place(position) for position in graph.positions(disks)}
    return {"places": places, "edges": list(graph.edges(disks, rules))}


def visit(position: str) -> Json:
    """Go to a position that the user has clicked in the graph. A show jumps there. A game makes the
    move if the position is one move away, and otherwise a new game starts from there.
    """
    here, game = player.current.status().position, player.current.game_on_view
    show = player.current.show
    if not game:
        player.current.go_to(_show_through(show, position))
    elif position != here:
        route = reference.between(here, position, game.puzzle.rules)
        move = reference.first_move(route)
        if move and reference.length(route) == 1 and not game.is_won:
            return player.use("drag", [move.source, move.target])
        if position == game.puzzle.goal:
            raise InputError("That is the goal. To get there, make the moves.")
        player.current.go_to(Game(game.puzzle._replace(start=position)))
    return player.frame(0)


def methods(disks: int) -> Json:
    programs = [
        {
            "name": name,
            "idea": program.__doc__,
            "source": program_text(name),
            "moves": [str(move) for move in moves_by(name, disks, "A", "C")],
        }
        for name, program in METHODS.items()
    ]
    circles = [circuit(disk, disks, "A", "C") for disk in range(1, disks + 1)]
    return {"programs": programs, "circles": circles}


def _tower_transfer(puzzle: Puzzle) -> Transfer:
    """The puzzle as a transfer of a full tower. If it does not go from tower to tower, this is a
    similar puzzle that does, with the pegs chosen by where its largest disk starts and ends.
    """
    target = puzzle.goal[-1]
    source = next(peg for peg in puzzle.start[-1] + PEGS if peg != target)
    return Transfer(len(puzzle.start), source, target, puzzle.rules)


def _calls_under_way(call: Call, move: int) -> list[Call]:
    """From the outermost call to the one that makes this move."""
    if not call.includes(move):
        return []
    inner = (part for part in call.parts() if isinstance(part, Call) and part.includes(move))
    part = next(inner, None)
    return [call, *(_calls_under_way(part, move) if part else [])]


def _halving(call: Call, move: int) -> Json:
    disks, source, target, _ = call.transfer
    number, middle = move - call.moves_before, 2 ** (disks - 1)
    if number == middle:
        finding = f"the middle: disk {disks} moves"
    else:
        finding = f"{'before' if number < middle else 'after'} the middle, {middle:,}"
    return {
        "puzzle": f"{counted(disks, 'disk')}, {source} to {target}",
        "move": str(number),
        "finding": finding,
    }


def _tree(call: Call, levels: int, stack: list[Call], parent_move: int = 0) -> list[Json]:
    """A node for each move of a call and of its inner calls, in order, down to `levels` deep.

    A node's parent is a move of the calling function: the move just before the call, or if there is
    none, the move just after it.
    """
    if not (call.transfer.disks and levels):
        return []
    parts = list(call.parts())
    own_move = first_move = next(part for part in parts if isinstance(part, int))
    nodes = []
    for part in parts:
        if isinstance(part, Call):
            nodes += _tree(part, levels - 1, stack, own_move)
        else:
            node = {"call": str(call), "disk": call.transfer.disks, "underWay": call in stack}
            node["firstMoveOfCall"], own_move = str(first_move), part
            nodes.append(node | {"move": str(part), "parentMove": str(parent_move)})
    return nodes


def _show_through(show: Show, position: str) -> Show:
    """A show that is paused at this position. It is the present show if that passes through the
    position, or else a show from a full tower that does, or else a show that starts there.
    """
    start, goal, rules = show.puzzle
    left = reference.length(reference.between(position, goal, rules))
    for origin in start, *(peg * len(start) for peg in PEGS if peg != goal[0]), position:
        puzzle = Puzzle(origin, goal, rules)
        move = reference.length(puzzle.route()) - left
        if move >= 0 and reference.position_after(origin, puzzle.route(), move) == position:
            return Show(puzzle, move, show.move_ms, "paused")
    raise AssertionError("the show that starts at the position passes it")


def _end_of_path(puzzle: Puzzle, move: int) -> list[str]:
    """A show's latest positions: as many as the part of the graph that is drawn can hold."""
    first = max(move - (2 if puzzle.rules == CLASSIC else 3) ** _GRAPH_DISKS, 0)
    made, rest = reference.split(puzzle.route(), first)
    positions = [reference.position_after(puzzle.start, made)]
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

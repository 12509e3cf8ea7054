"""Makes move lists as students' programs print them, each with its true verdict.

The truth comes from how a list was made, and from nothing in the checker.
"""

import random
from typing import NamedTuple

from hanoi.marking.report import Given

# {n} step, {d} disk, {s} source, {t} target, {v} spare, {left} moves to go, {ms} a random number.
WORDINGS = [
    "Move disk {d} from {s} to {t}",
    "Move disk {d} from rod {s} to rod {t}",
    "Moving disc #{d} from tower '{s}' to tower '{t}'.",
    "Move the top disk from {s} to {t}",
    "Move a disk from peg {s} to peg {t}",
    "Move disk {d} from source {s} to destination {t}",
    "Move disk {d} from {s} to {t} using {v}",
    "Move disk {d} to {t} from {s}",
    "Move disk {d} to peg {t}",
    "Move {d} from {s} to {t}",
    "Step {n}: disk {d}, {s} -> {t}",
    "Move #{n}: {s} to {t}",
    "{n:>3}) {s} ==> {t}",
    "{n}. Take ring {d} off {s} and put it on {t}",
    "Disk {d} moved from {s} to {t} ({left} moves left)",
    "{s} -> {t} (disk {d})",
    "{s} -> {t} [{ms} ms]",
    "{s}-->{t}",
    "{s} → {t}",
    "{t} <- {s}",
    "{s} to {t}",
    "{s} {t}",
    "{s},{t}",
    "({s}, {t})",
    "{d} {s} {t}",
    "{d}:{s}->{t}",
    "{n}\t{d}\t{s}\t{t}",
    "| {n} | {d} | {s} | {t} |",
    "move({d}, {s}, {t}).",
    '{{"disk": "{d}", "from": "{s}", "to": "{t}"}}',
    "2031-03-04 09:15:{second:02},{ms:03} INFO move {d}: {s} => {t}",
    "Bewege Scheibe {d} von {s} nach {t}",
    "Déplacer le disque {d} de {s} vers {t}",
    "Mover disco {d} de la torre {s} hasta la torre {t}",
    "Переместить диск {d} со стержня {s} на стержень {t}",
    "第{n}步:将{d}号盘从{s}移动到{t}",
    "円盤{d}を {s} から {t} へ移動",
    "Siirrä levy {d} tangosta {s} tankoon {t}",
]
BASE_CASES = ["Move disk {d} from {s} to {t}", "Move top disk from {s} to {t}", "Base: {s} -> {t}"]
PEG_NAMES = [
    *["A B C"] * 6,
    *["1 2 3"] * 3,
    "a b c",
    "0 1 2",
    "X Y Z",
    "L M R",
    "L C R",
    "S A D",
    "S H D",
    "I II III",
    "left middle right",
    "Source Auxiliary Destination",
    "start temp end",
]
DISK_NAMES = [
    *["1 2 3 4 5 6"] * 8,
    "0 1 2 3 4 5",
    "10 20 30 40 50 60",
    "1 3 5 7 9 11",
    "tiny small medium large huge giant",
    "red orange yellow green blue violet",
]
TITLES = [
    "Tower of Hanoi\n==============\n",
    "Solving for {disks} disks\n",
    "Moving {disks} disks from {a} to {c} using {b}:\n",
    "Name: Kim Lee, class 9B\nAssignment 3\n\n",
    "$ python3 hanoi.py {disks}\n",
    "Türme von Hanoi mit {disks} Scheiben\n",
    "The sequence of moves involved in the Tower of Hanoi are :\n",
    "n = {disks}\n",
    "Enter the number of disks: ",
    "How many rings? ",
    "Enter n (1-10): ",
    "请输入盘子数:",
    "n = ",
]
SUMMARIES = [
    "Done!\n",
    "Total moves: {total}\n",
    "Total moves: {miscount}\n",
    "Solved in {total} moves.\n",
    "All {disks} disks are now on {c}.\n",
    "Moved all disks from {a} to {c}\n",
    "Elapsed time: 0.0021 seconds\n",
    "\nProcess finished with exit code 0\n",
    "Press any key to continue . . .",
]
CRASHES = [
    'Traceback (most recent call last):\n  File "h.py", line 9, in <module>\n'
    "    hanoi(3, 'A', 'C', 'B')\nIndexError: pop from empty list\n",
    'Exception in thread "main" java.util.EmptyStackException\n\tat Hanoi.move(Hanoi.java:12)\n',
    "Segmentation fault (core dumped)\n",
    "thread 'main' panicked at src/main.rs:3:1\n",
]
MISTAKES = [
    *("peg", "drop", "repeat", "transpose", "extra", "detour", "stop"),
    *("crash", "swapped", "elsewhere", "fewer", "more", "smallest", "label"),
]


class Homework(NamedTuple):
    text: str
    given: Given
    mistake: str  # "" if the list is right


def shortest(disks, source="A", spare="B", target="C"):
    if not disks:
        return []
    before = shortest(disks - 1, source, target, spare)
    return [*before, (disks, source, target), *shortest(disks - 1, spare, source, target)]


def homework(seed):
    chance = random.Random(seed)
    disks, wording = chance.choice([2, 3, 3, 3, 4, 4, 5]), chance.choice(WORDINGS)
    mistake = chance.choice(MISTAKES) if chance.random() < 0.5 else ""
    pegs = dict(zip("ABC", chance.choice(PEG_NAMES).split(), strict=True))
    labels = chance.choice(DISK_NAMES).split()
    if "{d}" not in wording or not labels[0].isdecimal() and "isk {d}" not in wording:
        labels = DISK_NAMES[0].split()
    # Some mistakes show only in a wording that has the part which they spoil.
    if mistake == "label" and ("{d}" not in wording or "{s}" not in wording):
        mistake = "drop"
    if mistake == "label" and not labels[0].isdecimal():
        disks += 1  # or one word could be left in every line, as "top" is
    if mistake == "smallest" and labels != DISK_NAMES[0].split():
        mistake = "fewer"
    moves = moves_with(mistake, chance, disks, "{s}" in wording)
    base_case = wording
    if " from " in wording and mistake != "label" and labels[0] == "1" and chance.random() < 0.2:
        base_case = chance.choice(BASE_CASES)
    picture = chance.choice([*[None] * 8, _lists, _rows, _one_line, _art, _rule])
    lines, stacks = [], {"A": list(range(disks, 0, -1)), "B": [], "C": []}
    for step, (disk, source, target) in enumerate(moves, 1):
        spare = min(set("ABC") - {source, target})
        fields = {"n": step, "d": labels[disk - 1], "left": len(moves) - step, "second": step // 3}
        fields |= {"s": pegs[source], "t": pegs[target], "v": pegs[spare]}
        lines.append((base_case if disk == 1 else wording).format(ms=chance.randrange(4), **fields))
        stacks[target] += [stacks[source].pop()] if stacks[source] else []
        lines += [picture(stacks, pegs)] if picture else []
    facts = {"disks": disks, "total": len(moves), "miscount": len(moves) + 1}
    facts |= {peg.lower(): name for peg, name in pegs.items()}
    title, summary = (chance.choice(kind) * (chance.random() < 0.5) for kind in (TITLES, SUMMARIES))
    summary = chance.choice(CRASHES) if mistake == "crash" else summary.format(**facts)
    text = title.format(**facts) + "\n".join(lines) + "\n" + summary
    # Without options, a wrong list can be the right answer to another puzzle.
    is_told = mistake not in ("", "crash") or chance.random() < 0.5
    return Homework(text, Given(disks, "A", "C") if is_told else Given(), mistake)


def moves_with(mistake, chance, disks, names_source=True):
    moves = shortest(disks)
    at = chance.randrange(len(moves) - 1)
    disk, source, target = moves[at]
    spare = min(set("ABC") - {source, target})
    head, tail = moves[:at], moves[at + 1 :]
    wrong_pegs = [(source, spare), (source, source)] + [(spare, target)] * names_source
    return {
        "": moves,
        "peg": [*head, (disk, *chance.choice(wrong_pegs)), *tail],
        "drop": head + tail,
        "repeat": [*head, moves[at], moves[at], *tail],
        "transpose": [*head, tail[0], moves[at], *tail[1:]],
        "extra": [*moves, (1, "C", chance.choice("AB"))],
        "detour": [*head, (disk, source, spare), (disk, spare, target), *tail],
        "stop": moves[: at + 1],
        "crash": moves[: 2 ** chance.randrange(1, disks) - 1],
        "swapped": [(disk, target, source) for disk, source, target in moves],
        "elsewhere": shortest(disks, "A", "C", "B"),
        "fewer": shortest(disks - 1),
        "more": shortest(disks + 1),
        "smallest": [move for move in moves if move[0] > 1],
        "label": [*head, (disk % disks + 1, source, target), *tail],
    }[mistake]


def _lists(stacks, pegs):
    return " ".join(map(str, stacks.values()))


def _one_line(stacks, pegs):
    return "   ".join(f"{pegs[peg]}: {stack}" for peg, stack in stacks.items())


def _rows(stacks, pegs):
    return "\n".join(f"Peg {pegs[p]}: {' '.join(map(str, stack))}" for p, stack in stacks.items())


def _art(stacks, pegs):
    rows = [
        "".join(
            ("=" * (2 * s[level] + 1) if level < len(s) else "|").center(15)
            for s in stacks.values()
        )
        for level in range(max(map(len, stacks.values())), -1, -1)
    ]
    return "\n".join([*rows, "".join(name.center(15) for name in pegs.values())])


def _rule(stacks, pegs):
    return "-" * 20

"""Makes answers as students' reports and language models give them: a list with prose, plans,
examples and repeats round it. The truth comes from how each was made."""

import json
import random

from hanoi.marking.report import Given
from support.homework import Homework, moves_with, shortest

LINES = [
    "Move disk {d} from {s} to {t}",
    "{n}. Move disk {d} from peg {s} to peg {t}",
    "- **Step {n}:** disk {d}, {s} → {t}",
    "{n}. Disk {d}: {s} -> {t}",
    "{n}. Move disk **{d}** from **{s}** to **{t}**.",
]
SENTENCES = [
    "Move disk {d} from {s} to {t}.",
    "Then disk {d} goes from {s} to {t}.",
    "Next, take disk {d} off peg {s} and put it on peg {t}.",
    "After that we carefully carry disk {d} from {s} over to {t}.",
]
BEFORE = [
    "",
    "Here is my solution for {disks} disks, which start on peg {a} and must end on peg {c}.",
    "# Tower of Hanoi\n\nThe tower goes from {a} to {c}, using {b}. A disk may never be put on a "
    "smaller one, or it would be an error.",
    "Plan:\n1. Move the top {fewer} disks from {a} to {b}.\n2. Move disk {disks} from {a} to {c}.\n"
    "3. Move the {fewer} disks from {b} to {c}.\n\nAll the moves:",
    "The key idea is that the largest disk only has to go from {a} to {c} once.",
    "At the start: [{tower}, [], []]",
    "With 2 disks it would be:\n\n{example}\n\nNow for {disks}:",
    "My first try:\n\n{draft}\n\nThat breaks a rule, so here is the corrected list:",
    "Working:\n\n{answer}\n\nFinal answer:",
    "```python\ndef hanoi(n, a, c, b):\n    if n:\n        hanoi(n - 1, a, b, c)\n"
    "        print(n, a, c)\n        hanoi(n - 1, b, c, a)\n```\n\nIt prints:",
]
AFTER = [
    "",
    "That is 2^{disks} - 1 moves. Nothing was truncated, and there is no exception.",
    "Notice how the biggest piece travels from {a} to {c} exactly halfway through.",
    "For example, the second line says to lift disk 2 off peg {a} and put it on peg {second}.",
    "All {disks} disks are now on peg {c}: [[], [], {tower}]",
    "To check, the first three again:\n\n{opening}",
    "Once more:\n\n{answer}",
]
MISTAKES = ["peg", "drop", "repeat", "transpose", "extra", "detour", "stop", "elsewhere", "label"]


def answer(seed):
    chance = random.Random(seed)
    disks, pegs = chance.choice([3, 3, 4, 4, 5]), chance.choice(["ABC", "ABC", "012", "123"])
    mistake = chance.choice(MISTAKES) if chance.random() < 0.5 else ""
    form = chance.choice([_lines] * 3 + [_fenced, _python, _json, _table, _csv, _one_line, _prose])
    line, name = chance.choice(LINES), dict(zip("ABC", pegs, strict=True))

    def written(moves):
        return form([(d, name[s], name[t]) for d, s, t in moves], line, chance)

    right = shortest(disks)
    facts = {peg.lower(): name[peg] for peg in "ABC"}
    facts |= {"disks": disks, "fewer": disks - 1, "second": name[right[1][2]]}
    facts |= {"tower": list(range(disks, 0, -1)), "example": written(shortest(2))}
    facts |= {"answer": written(moves_with(mistake, chance, disks)), "opening": written(right[:3])}
    facts["draft"] = written(moves_with("transpose", chance, disks))
    # A sentence among sentences cannot be told from a further move, so those get no quotations.
    before, after = (
        chance.choice(kind[: 2 if form is _prose else None]) for kind in (BEFORE, AFTER)
    )
    text = "\n\n".join([before, "{answer}", after]).format(**facts)
    return Homework(text, Given(disks, "A", "C"), mistake)


def _lines(moves, line, chance):
    return "\n".join(line.format(n=n, d=d, s=s, t=t) for n, (d, s, t) in enumerate(moves, 1))


def _fenced(moves, line, chance):
    return f"```text\n{_lines(moves, line, chance)}\n```"


def _python(moves, line, chance):
    items = [repr([d, *(int(p) if p.isdecimal() else p for p in pegs)]) for d, *pegs in moves]
    width = chance.choice([1, 4, 99])
    rows = (", ".join(items[at : at + width]) for at in range(0, len(items), width))
    return "moves = [\n    " + ",  # and so on\n    ".join(rows) + "\n]"


def _json(moves, line, chance):
    records = [{"to": t, "disk": d, "from": s} for d, s, t in moves]
    return json.dumps({"moves": records}, indent=chance.choice([None, 2]))


def _table(moves, line, chance):
    rows = _lines(moves, "| {n} | {d} | {s} | {t} |", chance)
    return f"| Step | Disk | From | To |\n|---|---|---|---|\n{rows}"


def _csv(moves, line, chance):
    return "target;source;disk\n" + _lines(moves, '"{t}";"{s}";{d}', chance)


def _one_line(moves, line, chance):
    return "Moves: " + ", ".join(f"{d}:{s}->{t}" for d, s, t in moves) + "."


def _prose(moves, line, chance):
    return " ".join(chance.choice(SENTENCES).format(d=d, s=s, t=t) for d, s, t in moves)

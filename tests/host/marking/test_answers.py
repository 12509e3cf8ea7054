"""Answers with prose round them, several lists, odd side columns, and other rules."""

import json
from itertools import product

import pytest

from hanoi import Given, check, solve
from hanoi.marking.check import check_in_class
from support.boards import run
from support.homework import shortest

SET = Given(disks=3, source="A", target="C")
RIGHT = shortest(3)
SLIP = [*RIGHT[:3], RIGHT[4], RIGHT[3], *RIGHT[5:]]


def listed(moves=RIGHT, line="Move disk {d} from {s} to {t}\n"):
    rows = enumerate(moves, 1)
    return "".join(line.format(n=n, left=7 - n, d=d, s=s, t=t) for n, (d, s, t) in rows)


def literal(moves=RIGHT):
    return f"moves = {[[d, 'ABC'.index(s), 'ABC'.index(t)] for d, s, t in moves]}\n"


@pytest.mark.parametrize(
    ("text", "result", "lines"),
    [
        (literal(SLIP) + "No, wait:\n" + literal(), "right", (3, 3)),
        (literal() + "Final answer:\n" + literal(SLIP), "wrong", (3, 3)),
        (literal() + "And once more, " + literal()[:30], "right", (1, 1)),
        (literal() + "Here [1, 0, 2] moves disk 1 from peg 0 to peg 2.", "right", (1, 1)),
        (listed() + "\nThe largest one went from A to C only once.\n", "right", (1, 7)),
        (listed() + "\nAnd again:\n" + listed(), "right", (10, 16)),
        (f"```\n{listed(RIGHT[:3])}```\nThen:\n```\n{listed(RIGHT[3:])}```\n", "right", (2, 11)),
        (listed(line="Move disk {d} from {s} to {t}\n{s} -> {t}\n"), "right", (1, 13)),
        (listed() + "Nothing was truncated, and no error occurred.\n", "right", (1, 7)),
        ("n,disk,from,to\nn/a,1,A,C\n" + listed(RIGHT[1:], "{n},{d},{s},{t}\n"), "right", (2, 8)),
        (listed([*RIGHT, (1, "C", "B")], "{s} -> {t} ({left} moves left)\n"), "wrong", (1, 8)),
        (listed([(min(d, 2), s, t) for d, s, t in RIGHT], "{d} {s} {t}\n"), "wrong", (1, 7)),
        (listed(line="3 {s} {t}\n"), "no verdict", None),
        (listed(line="{s}-{t}\n") + "C, A\n", "no verdict", None),
        ("Each is (disk, from, to).\n" + listed(line="({d}, {s}, {t}), "), "right", (2, 2)),
        ("1. A-C  5. B-A\n2. A-B  6. B-C\n3. C-B  7. A-C\n4. A-C\n", "no verdict", None),
        (listed(line="Move disk {d} from A to {t}\n").replace("to A", "to B"), "wrong", (1, 7)),
        (listed(line="{s}-{t} / "), "right", (1, 1)),
        (listed(line="{n}) {s}{t} + "), "right", (1, 1)),
        ("1 3 1 2\n3 2 1 3\n2 1 2 3\n1 3\n", "no verdict", None),
        ("  from to\n" + listed(line="[{n},]  {s}  {t}\n"), "right", (2, 8)),
        (
            listed([(2, "A", "C"), *RIGHT[1:]]) + "\nIn short: " + listed(line="{s}{t}, "),
            "no verdict",
            None,
        ),
        (listed() + "\nAfter that I also carried disk 1 from C to B.\n", "no verdict", None),
        (listed(RIGHT[:6]) + "\nThe largest one went from A to C only once.\n", "no verdict", None),
    ],
    ids=lambda value: ascii(value[-30:]) if isinstance(value, str) else "",
)
def test_the_verdict_and_the_lines_that_it_is_about(text, result, lines):
    report = check(text, SET)
    assert (report.result, report.lines) == (result, lines), report.message


@pytest.mark.parametrize(
    "line",
    [
        "{drawn} {s} -> {t}\n",
        "{s}->{t} [{drawn}], ",
        "{drawn}\n{s} -> {t}\n",
        "Disk {d}\nMove {s} to {t}\n\n",
        "{s} -> {t}\n  (that was disk {d})\n",
        "{colour}\n{s} {t}\n",
        "{colour} {s} {t}\n",
        "Move {dot} from {s} to {t}\n",
    ],
)
def test_a_wrong_disk_never_passes_however_it_is_shown(line):
    def shown(moves):
        colours, dots = ["", "red", "green", "blue"], " 🔴🟢🔵"
        return "".join(
            line.format(d=d, s=s, t=t, drawn="*" * d, colour=colours[d], dot=dots[d])
            for d, s, t in moves
        )

    assert check(shown(RIGHT), SET).ok
    for at, (disk, *pegs) in enumerate(RIGHT):
        assert not check(shown([*RIGHT[:at], (disk % 3 + 1, *pegs), *RIGHT[at + 1 :]]), SET).ok


@pytest.mark.parametrize(
    "line", ["{s}{t} ", "{s}{t}.", "{s}{t} then ", "{n}: {s}{t}\n", "{d}{s}{t} "]
)
@pytest.mark.parametrize("disks", [3, 4])
def test_pegs_run_together_as_digits_are_never_called_wrong(line, disks):
    moves = listed(shortest(disks, "1", "2", "3"), line)
    for text in moves, f"Class 12\nMove disk 1 from 1 to 3 is 13.\n{moves}\nDone.":
        assert check(text, Given(disks, "A", "C")).result != "wrong"


@pytest.mark.parametrize(
    "remark", ["I could not {}\n", "I tried to {}\n", "{} failed\n", "Error: can't {}\n"]
)
def test_a_remark_is_not_taken_for_a_missing_move_or_an_extra_one(remark):
    remark = remark.format("move disk 1 from A to C")
    assert not check(remark + listed(RIGHT[1:]), SET).ok
    assert not check(listed(RIGHT[:-1]) + remark, SET).ok
    assert check(remark + listed(), SET).result != "wrong"
    assert check(listed() + remark, SET).result != "wrong"


def test_thousands_of_odd_lines_are_refused():
    words = product("abcdefghij", repeat=4)
    odd = "".join(f"Maybe {''.join(word)} is on its way to B\n" for word in words)[:200_000]
    assert "Over 2,000 lines" in check(listed(shortest(8)) + odd, SET).message


def test_a_long_table_with_step_numbers():
    moves = shortest(15)
    assert check("step,disk,from,to\n" + listed(moves, "{n},{d},{s},{t}\n")).ok
    moves[30_000] = (2, *moves[30_000][1:])
    assert check("step,disk,from,to\n" + listed(moves, "{n},{d},{s},{t}\n")).line == 30_002


def test_a_wrongly_named_disk_is_reported():
    report = check(listed([*RIGHT[:2], (2, "C", "B"), *RIGHT[3:]]), SET)
    assert (report.named_disk, report.illegal) == (2, (3, 1, "C", "B"))


def test_every_move_is_given_with_its_line():
    steps = list(check("Title\n" + listed(shortest(13))).steps())
    assert steps == [(line, *move) for line, move in enumerate(shortest(13), 2)]


def test_settings_for_one_student_leave_the_others_marks_alone():
    colours = listed().replace("A", "red").replace("B", "green").replace("C", "blue")
    backwards, pairs = listed(line="{t} {s}\n"), listed(line="{s} {t}\n")
    others = [pairs, listed(), listed(SLIP), pairs + "Segmentation fault\n"]
    helped = Given(3, "A", "C", pegs=["red", "green", "blue"], patterns=["{to} {from}"])
    for text in others:
        assert check_in_class(text.encode(), helped) == check(text, SET)
    for text in colours, backwards:
        assert check(text, SET).problem.remedy.field in ("pegs", "pattern")
        assert check_in_class(text.encode(), helped).ok


def test_a_proposed_pattern_works():
    backwards = listed(line="{n}) {t}, {s}\n")
    pattern = check(backwards, SET).problem.remedy.value
    assert check(backwards, Given(3, "A", "C", patterns=[pattern])).ok


@pytest.mark.parametrize("rules", ["cyclic", "adjacent", "four-pegs"])
@pytest.mark.parametrize("notation", ["plain", "pairs", "csv"])
def test_other_rules(rules, notation):
    for disks in 2, 3, 6:
        lines = run("solve", disks, "--rules", rules, "--format", notation).stdout.splitlines(True)
        facts = json.loads(
            run("check", "-", "--json", "--rules", rules, stdin="".join(lines)).stdout
        )
        assert (facts["ok"], facts["disks"]) == (True, disks), facts
    given = Given(6, "A", "D" if rules == "four-pegs" else "C", rules=rules)
    assert check("".join(lines[:9] + lines[10:]), given).result == "wrong"


def test_any_shortest_solution_on_four_pegs_is_right():
    given = Given(3, "A", "D", rules="four-pegs")
    for one, other in "BC", "CB":
        assert check(f"A {one}\nA {other}\nA D\n{other} D\n{one} D\n", given).ok
    three_pegs = listed(shortest(3, "A", "B", "D"))
    assert check(three_pegs, given).mistake == "it solves the puzzle, but wastes 2 moves"


def test_an_example_for_more_disks_does_not_replace_the_answer():
    answer, example = (listed(solve(disks, rules="four-pegs")) for disks in (3, 4))
    text = f"```\n{answer}```\nWith one more:\n```\n{example}```\n"
    assert check(text, Given(3, "A", "D", rules="four-pegs")).ok


def test_a_solution_under_other_rules_is_named():
    adjacent = listed(solve(3, rules="adjacent"))
    assert check(adjacent, SET).mistake == (
        "it solves the puzzle, but wastes 19 moves; "
        "it is the shortest solution under the adjacent rules, not the classic ones"
    )
    ignored = check(listed(), Given(3, "A", "C", rules="cyclic"))
    assert (ignored.verdict, ignored.line) == ("illegal", 1)
    assert "under the classic rules" in ignored.mistake

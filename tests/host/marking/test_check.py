import io
import json
import tracemalloc
from itertools import permutations, product

import pytest

from hanoi import solve
from hanoi.lesson.notations import NOTATIONS
from hanoi.marking.check import Given
from hanoi.marking.check import check as check_list
from hanoi.puzzle.moves import third_peg
from support.boards import run

# Before the moves, one move, between moves, after them, and the pegs' names.
STYLES = [
    ("", "{s} ==> {t}", "\n", "\n", "ABC"),
    ("汉诺塔:\n", "第{n}次:把{d}号盘从{s}移到{t}", "\n", "", "ABC"),
    ("{total}\n", "{s} {t}", "\n", "\n", "123"),
    ("", "{d} {s} {t}", "\n", "\n", "123"),
    ("", "{s} {t} {d}", "\n", "\n", "123"),
    ("answer = [", "[{d}, {s}, {t}]", ", ", "]", "012"),
    ("[", "('{s}', '{t}')", ", ", "]\n", "abc"),
    ("[\n", ' {{\n  "disk": {d},\n  "to": "{t}",\n  "from": "{s}"\n }}', ",\n", "\n]", "ABC"),
    ("", "{d}:{s}->{t}", " ", "", "ABC"),
    ("", "{s}{t}", " ", "\n", "ABC"),
    ("", "{s}->{t}", ", ", "", "LMR"),
    ("", "{t} <- {s}", "\n", "", "ABC"),
    ("", "Put a disk on peg {t}, from peg {s}", "\n", "", "123"),
    ("", "Step {n}: take ring {d} off pole {s}, drop on {t}!", "\r\n", "\r\n", "123"),
    ("", "{n:3} | {s} {d} {t}", "\n\n", "", "XYZ"),
    ("", "Scheibe {d} von {s} nach {t}", "\n", "", ["links", "Mitte", "rechts"]),
    ("", "{s} to {t}", "\n", "", ["Source", "Auxiliary", "Destination"]),
    ("", "{s} {t}", "\n", "", ["red", "green", "blue"]),
    ("", "12:00:{n:02}.250 -> {s}>{t}", "\n", "", "ABC"),
    ("", "disk {z}: {s} -> {t}", "\n", "", "ABC"),
    ("", "\x1b[32mDisk {r}\x1b[0m {s} → {t}", "\n", "", "ABC"),
    (
        "Tower of Hanoi, {disks} disks on A, B and C\n\n",
        "Move {d} from {s} to {t}",
        "\n",
        "",
        "ABC",
    ),
    ("Enter the number of disks: ", "Move disk {d} from {s} to {t}", "\n", "\nDone.", "ABC"),
    ("\ufefffrom;to\n", "{s};{t}", "\n", "\n;\nTotal moves: {total}\n", "ABC"),
    ("How many disks? ", "Move disk {d} from {s} to {t}", "\n", "\n0.00123", "ABC"),
    ("n = {disks}\n", '[1] "Move disk {d} from {s} to {t}"', "\n", "", "ABC"),
    ("", "Move 1 disk from {s} to {t}", "\n", "\nAll disks are on {total} pegs", "ABC"),
    ("n = {disks}\n", "{s} -> {t}", "\nA: [3, 2]  B: []\nC: [1]\n", "", "ABC"),
    ("", "{s}-{t}", "\n", "\n0.1\nElapsed: 1.2 ms\nMinimum: 2^{disks} - 1 = {total}", "012"),
    ("```text\n", "- {s} to {t}", "\n", "\n```\n", "ABC"),
    ("Tower height: ", "Move disk {d} from {s} to {t} using the other", "\n", "", "SHD"),
    ("", "Move disk{d}from{s}to{t}", "\n", "", "ABC"),
    ("", "Move {n} of 99: {s} to {t}", "\n", "", "123"),
    ("", "Disk {d} is now on {t} (was on {s})", "\n", "", ["start", "temp", "end"]),
    ("// A and C are the ends\n", "{s}->{t}", "\n# is B on top of A?\n", "", "ABC"),
    ("to,disk,from\n", "{t},{d}0,{s}", "\n", "", "123"),
]


def written(style, moves, disks=3):
    before, line, between, after, names = style
    name_of = dict(zip("ABC", names, strict=True))
    lines = [
        line.format(n=n, d=d, z=d - 1, r=disks + 1 - d, s=name_of[s], t=name_of[t])
        for n, (d, s, t) in enumerate(moves, 1)
    ]
    facts = {"total": 2**disks - 1, "disks": disks}
    return before.format(**facts) + between.join(lines) + after.format(**facts)


def check(text, *options):
    result = run("check", "-", "--json", *options, stdin=text)
    return result.exit_code, json.loads(result.stdout)


@pytest.mark.parametrize("style", STYLES, ids=lambda style: style[1])
def test_each_style_is_accepted_and_any_changed_move_is_not(style):
    is_all_digits = style[1] in ("{d} {s} {t}", "{s} {t} {d}", "[{d}, {s}, {t}]")
    for disks, target in product((3, 5) if is_all_digits else (2, 3, 5), "BC"):
        status, report = check(written(style, solve(disks, "A", target), disks))
        assert (status, report["disks"], report["moves"]) == (0, disks, 2**disks - 1), report
    moves = list(solve(3, "A", "C"))
    for index, pegs in product((0, 1, 3, 6), product("ABC", repeat=2)):
        if pegs != moves[index][1:]:
            text = written(style, [*moves[:index], (moves[index].disk, *pegs), *moves[index + 1 :]])
            assert check(text)[0] == 1, text


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("names", [None, "XYZ", "123", "left,middle,right", "甲乙丙"])
def test_all_that_solve_prints_is_accepted(notation, names):
    for disks, numbered, (source, target) in product((1, 2, 3, 5), (0, 1), permutations("ABC", 2)):
        options = ["--format", notation, "--from", source, "--to", target]
        options += ["--numbered"] * numbered + ["--pegs", names] * bool(names)
        text = run("solve", disks, *options).stdout
        status, report = check(text)
        assert status == 0, (text, report)
        assert report["disks"] == disks


def test_a_route_between_positions():
    ends = "--position", "CCABA", "--goal", "AACCB"
    assert check(run("solve", 5, *ends).stdout, *ends)[0] == 0


@pytest.mark.parametrize(
    ("text", "options", "verdict", "message"),
    [
        (
            "A C\n\nA C\nC B\n",
            [],
            "illegal",
            "Move 2 (A to C), on line 3, is illegal: it puts disk 2",
        ),
        ("B C\nA B\nC B\nA C\nB A\nB C\nA C", [], "illegal", "Move 1 (B to C)"),
        ("disk 1:A->B\ndisk 2:A->C\ndisk 2:B->C", [], "illegal", "names disk 2, but disk 1 is on"),
        ("disk 1 A B\ndisk 1 A C\ndisk 1 B C", [], "illegal", "names disk 1"),
        ("disk 1 to 2\ndisk 1 to 3\ndisk 2 to 3", ["--disks", 2], "illegal", "Move 3 "),
        ("A C\nA B\nC B\nA C\nB A", [], "unfinished", "at least 2 more"),
        ("A C\nA B\nC B", ["--disks", 3], "unfinished", "at least 4 more"),
        ("A -> C\n" * 7, [], "illegal", "Move 2 "),
        ("C A\nA B\nC B\nA C\nB A\nB C\nA C", ["--to", "C"], "illegal", "Move 1 "),
        ("1,1,1,2\n2,2,1,3\n3,2,1,3\n4,1,2,3", ["--disks", 2], "illegal", "Move 3 "),
        ("A C\nA B\nC B", ["--to", "c"], "unfinished", "at least 3 more"),
        ("A B\nA C\nB C", ["--from", "B"], "illegal", "empty peg"),
        ("A C\nC B\nA C\nB A\nA C", [], "wasteful", "it wastes 2"),
        ("A B\nB A\nA B\nA C\nB A\nA B\nB C", [], "wasteful", "it wastes 4"),
    ],
)
def test_wrong_lists(text, options, verdict, message):
    status, report = check(text, *options)
    assert (status, report["ok"], report["verdict"]) == (1, False, verdict)
    assert message in report["message"]


SEVEN = "A->C\nA->B\nC->B\nA->C\nB->A\nB->C\nA->C\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("I am a cat\n", "found no moves"),
        ("From A to C\n" + SEVEN[5:], "whether this is a move"),
        ("A B C\nA C B\nB C A\n", "found no moves"),
        (SEVEN[:-5] + "Moved all disks from A->C\n", "Line 7"),
        ("n? (Target, Source)\n(Spare, Source)\n(Spare, Target)\n", "target is first"),
        ("<b>No moves here</b>", "found no moves"),
        ("I went from home to school.\nChapter 1-2", "found no moves"),
        ("Plan A to B failed, I will resubmit", "found no moves"),
        ("My program should move the tower from A to C but it hangs", "found no moves"),
        ("From Ana to Mr Smith", "found no moves"),
        ("The disk went from home to school", "found no moves"),
        ("I could not move disk 1 from A to C", "found no moves"),
        ("From start to finish", "found no moves"),
        ("def hanoi(n):\n    print('A -> C')\n", "program"),
        (SEVEN + SEVEN, "Line 8: a second list"),
        (SEVEN + "Traceback (most recent call last):\nIndexError: pop\n", "program failed"),
        ("A -> B\nMove the large disk right\nB -> C\n", "Line 2"),
        ("".join(f"disk {n}: {move}\n" for n, move in enumerate(SEVEN.split(), 1)), "do not fit"),
        (SEVEN + "C->", "Line 8"),
        (SEVEN + "then C to A", "Line 8"),
        ("oops, A to B\n" + SEVEN, "Line 1"),
        (SEVEN.replace("B->A", "B->D"), "Line 5"),
        ("Number of disks: 4\n" + SEVEN, "--disks"),
        ("Moving 3 disks from A to B\n" + SEVEN, "--to"),
        (SEVEN + "Disk 1 moves from C to A", "Line 8"),
        (SEVEN + "Move 1 disks from C to A", "Line 8"),
        (SEVEN + "Finally, move the smallest onto C", "Line 8"),
        (SEVEN.replace("->", "<->"), "which way"),
        ("disk 9 A B\ndisk 8 A C\ndisk 9 B C", "do not fit"),
        ("(move d1 d2 peg2)\n(move d2 peg1 peg3)\n(move d1 peg2 d2)\n", "planner"),
        ("A: 2 1\nB:\nC:\n\nA: 2\nB: 1\nC:\n", "shows the towers"),
        ("A B\nA C\nA D\nC D\nB D\n", "four pegs"),
        ("15\n" + SEVEN, "Line 1"),
        ("4\n" + SEVEN, "Line 1"),
        ("Move the top disk from rod A\nto rod C.\n" * 3, "Line 1"),
        ("C A\nB A\nB C\nC A\nA B\nC B\nC A\n", "target is first"),
        ("x" * 100_000, "too long"),
        (b"PK\x03\x04\x14\x00\x06\x00", "not plain text"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_doubt_is_no_verdict(text, cause):
    status, report = check(text)
    assert status == 2
    assert cause in report["message"]


def test_a_guessed_order_of_pegs_decides_nothing():
    text = run("solve", 3, "--pegs", "KQJ").stdout
    assert check(text, "--to", "J")[0] == check(text, "--to", "C", "--pegs", "KQJ")[0] == 0
    assert check(text, "--to", "C")[0] == 2


def test_a_spare_peg_and_long_lists_of_bare_pairs():
    moves = list(solve(10, "A", "C"))
    assert check("".join(f"{s}{t}\n" for _, s, t in moves))[0] == 0
    lines = [f"Move {d} from {s} to {t} using {third_peg(s, t)}" for d, s, t in moves]
    assert check("\n".join(lines))[0] == 0


def test_an_endless_list_gets_an_answer(monkeypatch):
    monkeypatch.setattr("hanoi.marking.check.MOST_MOVES", 100_000)

    class Endless:
        def read(self, size):
            return b"A B\nB A\n" * (size // 8)

    assert check_list(Endless(), Given(source="C")).verdict == "illegal"
    assert "over 100,000 moves" in check_list(Endless(), Given()).message


@pytest.mark.parametrize("beginning", [b"", SEVEN.encode()])
@pytest.mark.parametrize("filler", [b"\n", b" \r\n", b"#\n"])
def test_endless_blank_lines_get_a_quick_refusal(beginning, filler):
    reads = []

    class Endless:
        def read(self, size):
            reads.append(size)
            return beginning * (len(reads) == 1) + filler * (size // len(filler))

    assert check_list(Endless()).exit_status == 2
    assert sum(reads) < 1 << 20


def test_a_pattern_overrides_the_notation():
    text = "x7f C A\n9e B A\nq B C\n1 C A\n2 A B\nz C B\n00 C A\n"
    assert check(text, "--pattern", "{skip} {to} {from}")[0] == 0


@pytest.mark.parametrize("style", [STYLES[5], STYLES[7], STYLES[13]], ids=["line", "json", "steps"])
def test_a_list_that_is_too_long_to_parse_whole(style):
    moves = list(solve(15))
    assert check_list(written(style, moves, 15)).ok
    assert check_list(written(style, moves[:30_000] + moves[30_001:], 15)).result == "wrong"


def test_a_long_list_takes_a_few_bytes_a_move():
    peaks = []
    for disks in 15, 16:
        text = io.BytesIO(written(STYLES[0], solve(disks), disks).encode())
        tracemalloc.start()
        assert check_list(text, Given()).ok
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 40 * 2**15


def test_two_disks_that_may_be_taken_for_pegs_get_no_verdict():
    assert check_list("1 to 2\n2 to 3\n1 to 3", Given(disks=2)).verdict == "none"

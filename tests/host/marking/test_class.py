"""What a teacher relies on: ordinary output is read, mistakes are named, a class is marked at once."""

import csv
import io
import json
import subprocess
import sys

import pytest

from hanoi import Given, check
from support.boards import run
from support.homework import shortest

SET = Given(disks=3, source="A", target="C")
RIGHT = shortest(3)


def listed(moves=RIGHT, line="Move disk {d} from {s} to {t}\n", pegs="ABC", disks="123456"):
    name = dict(zip("ABC", pegs, strict=True))
    return "".join(line.format(d=disks[d - 1], s=name[s], t=name[t]) for d, s, t in moves)


def with_towers(moves, picture, pegs="ABC"):
    stacks, text = {"A": list(range(max(moves)[0], 0, -1)), "B": [], "C": []}, ""
    for _, source, target in moves:
        stacks[target].append(stacks[source].pop())
        text += listed([(1, source, target)], "{s} {t}\n", pegs) + picture(*stacks.values())
    return text


def rows(*stacks):
    return "".join(f"Peg {n}: {' '.join(map(str, stack))}\n" for n, stack in enumerate(stacks, 1))


@pytest.mark.parametrize(
    "content",
    [
        "How many disks? " + listed(),
        "Disks? " + listed(line="{s} -> {t}\n"),
        "Source peg (A/B/C)? Target peg (A, B or C): " + listed(line="{s} -> {t}\n"),
        "C:\\Python\\python.exe C:/work/towers.py\n" + listed(),
        "PS C:\\work> python towers.py\n" + listed(line="{s} -> {t}\n"),
        "n = " + listed(line="{s} -> {t}\n"),
        with_towers(RIGHT, lambda *stacks: f"{list(stacks)}\n"),
        with_towers(RIGHT, rows, pegs="123"),
        listed().replace("disk 1 from", "the top disk from peg"),
        listed(line="Disk {d} to {t}\n"),
        "".join(
            f"Move disk 1 from {s} to {t}\n" if d == 1 else f"Now {s} to {t} (move {n})\n"
            for n, (d, s, t) in enumerate(RIGHT, 1)
        ),
        listed().replace("Move disk 1 from", "Base:").replace(": A to", ": A,"),
        listed(disks=["small", "medium", "large"]),
        listed(disks=["5", "10", "25"]),
        "Target;Source\r\n" + listed(line="{t};{s}\r\n"),
        listed().encode("utf-16"),
        listed(pegs="SHD"),
        listed(pegs=["I", "II", "III"]),
        listed(pegs="LCR"),
        listed(pegs="SAD"),
        listed(pegs=["T1", "T2", "T3"]),
        listed(line="{s}{t} ", pegs="123"),
        listed(line="move disk {d} from {s} to {t} "),
        listed(line="- disk: {d}\n  from: {s}\n  to: {t}\n"),
        listed(disks=["one", "two", "three"]),
        listed(
            line="Move the {d} disk from {s} to {t}\n",
            disks=["smallest", "second largest", "largest"],
        ),
    ],
    ids=lambda content: ascii(content[:30]),
)
def test_ordinary_output_is_right(content):
    report = check(content, SET)
    assert (report.result, report.moves) == ("right", 7), report.message
    assert [step[1:] for step in report.replay] == RIGHT


def test_towers_are_erased_throughout_a_long_list():
    assert check(with_towers(shortest(12), rows, pegs="123")).ok


@pytest.mark.parametrize(
    ("text", "patterns"),
    [
        ("Size? " + listed(line="{t} gets {d}\n"), ["{to} gets {disk}"]),
        (listed(line="{t} {s}\n").replace("C A", "A, C!"), ["{from}, {to}!", "{to} {from}"]),
        (listed(disks="234"), ["Move disk {skip} from {from} to {to}"]),
    ],
)
def test_a_pattern_describes_what_cannot_be_worked_out(text, patterns):
    assert not check(text, SET).ok
    assert check(text, Given(3, "A", "C", patterns=patterns)).ok


@pytest.mark.parametrize(
    ("moves", "mistake"),
    [
        (shortest(3, "A", "C", "B"), "it ends on B, not C"),
        (shortest(2), "it solves 2 disks, not 3"),
        (shortest(4), "it solves 4 disks, not 3"),
        ([(d, t, s) for d, s, t in RIGHT], "source and target are swapped in each line"),
        ([move for move in RIGHT if move[0] > 1], "the smallest disk's moves are missing"),
        ([move for move in RIGHT if move[0] < 3], "the largest disk's move is missing"),
        (RIGHT[::-1], "the moves are in reverse order"),
        ([move for move in RIGHT for _ in "12"], "each move is printed twice"),
        (RIGHT[:4] + RIGHT[5:], "a move is missing before line 5: B to A"),
        (RIGHT[:5], "it stops after 5 of 7 moves"),
        ([*RIGHT, (1, "C", "A")], "it goes on after the puzzle is solved, at line 8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_mistake_is_named(moves, mistake):
    report = check(listed(moves), SET)
    assert (report.result, report.mistake) == ("wrong", mistake)


def test_from_and_to_belong_to_the_peg_after_them():
    assert check("from A to B, leaving C\nfrom A to C, leaving B\nfrom B to C, leaving A\n").ok
    swapped = listed(line="{s} gets disk {d} from {t}\n", pegs="123")
    assert check(swapped, SET).mistake == "source and target are swapped in each line"


def test_a_whole_move_is_never_skipped():
    assert check(listed() + "Move disk 1 from C to B, solved\n", SET).result == "wrong"
    assert check(listed() + "Solved! Total: Move disk 1 from C to B\n", SET).line == 8


def test_a_prompt_does_not_make_a_title_of_a_move():
    assert not check("How many rings? First, A to C\n" + listed(), SET).ok


def test_a_crash_is_not_blamed_on_the_size_of_the_puzzle():
    report = check(listed(RIGHT[:3]) + "Segmentation fault\n", SET)
    assert report.mistake == "it stops after 3 of 7 moves"
    assert "the program failed" in report.notes[0]


def test_a_crash_does_not_set_the_puzzle():
    assert check(listed(RIGHT[:3]) + "Killed\n").mistake == "it stops after 3 of 7 moves"
    assert check(listed() + "Killed\n").result == "no verdict"  # all of 3 disks, or a part of 5
    assert check("Error: try again\n" + listed(RIGHT[:3])).result == "no verdict"


def test_a_total_that_disagrees_is_mentioned():
    report = check(listed() + "Total moves: 8\n")
    assert report.ok
    assert report.notes == ("line 8 gives a total of 8, but the list has 7 moves",)


def test_from_and_to_are_read_in_one_naming():
    to_the_centre = listed(shortest(3, "A", "C", "B"), pegs="LCR")
    assert check(to_the_centre, SET).mistake == "it ends on C, not R"
    assert check(to_the_centre, Given(source="L", target="C")).ok
    assert "two ways" in check(to_the_centre, Given(target="C")).message
    swapped = listed([(d, t, s) for d, s, t in RIGHT], pegs="SHD")
    assert check(swapped, SET).mistake == "source and target are swapped in each line"
    assert "not plain" in check(listed(pegs="HSD"), SET).message
    assert "not plain" in check(listed(pegs=["red", "green", "blue"]), SET).message


@pytest.fixture
def handed_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "late").mkdir()
    (tmp_path / "=1+1.txt").write_text(listed())
    (tmp_path / "essay.docx").write_bytes(b"PK\x03\x04\0\0")
    (tmp_path / "gone.txt").symlink_to("nowhere")
    (tmp_path / "late/zoë.txt").write_text(listed(shortest(2)))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    return "check", ".", "--disks", 3, "--from", "A", "--to", "C"


def test_a_class_as_a_table(handed_in):
    result = run(*handed_in)
    assert result.exit_code == 2
    assert "It solves 2 disks, not 3." in result.stdout
    assert result.stdout.endswith("1 right, 1 wrong, 2 with no verdict.\n")


def test_a_class_as_csv_keeps_text_as_text(handed_in):
    text = run(*handed_in, "--csv").stdout_bytes.decode("utf-8-sig")
    assert [(row["file"], row["result"]) for row in csv.DictReader(io.StringIO(text))] == [
        ("'=1+1.txt", "right"),
        ("essay.docx", "no verdict"),
        ("gone.txt", "no verdict"),
        ("late/zoë.txt", "wrong"),
    ]


def test_a_class_as_json(handed_in):
    reports = json.loads(run(*handed_in, "--json").stdout)
    assert [report["verdict"] for report in reports] == ["shortest", "none", "none", "unfinished"]


def test_the_checker_needs_only_pythons_own_library():
    """The web page runs it without these."""
    script = "import sys, hanoi; hanoi.check('A C'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "hanoi.marking.check" in modules
    assert {"click", "rich", "pydantic", "PIL"}.isdisjoint(modules)

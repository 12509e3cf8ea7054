import json
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image

import hanoi
from hanoi.lesson.plots import _place
from hanoi.puzzle import graph
from hanoi.puzzle.rules import RULES
from support.boards import HANOI, run
from support.search import neighbours, positions


def test_known_values():
    assert run("solve", 3).stdout.split() == [
        "1:A->C",
        "2:A->B",
        "1:C->B",
        "3:A->C",
        "1:B->A",
        "2:B->C",
        "1:A->C",
    ]
    assert [line[0] for line in run("solve", 4).stdout.split()] == list("121312141213121")
    state = json.loads(run("state", 6, 49, "--to", "b", "--json").stdout)
    assert state.items() >= {"A": [4, 3, 2], "B": [6, 5], "C": [1], "next": "2:A->B"}.items()
    assert len(run("solve", 3, "--position", "CCA", "--goal", "AAC").stdout.split()) == 5


@pytest.mark.parametrize("method", ["recursive", "binary"])
def test_any_start_is_reached_at_once(method):
    result = run("solve", 64, "--start", "2^63-1", "--count", 2, "--method", method, "--numbered")
    assert result.stdout == f"{2**63}. 64:A->C\n{2**63 + 1}. 1:B->C\n"


@pytest.mark.parametrize(
    ("options", "text"),
    [
        (["--format", "sentences", "--pegs", "XYZ"], "Move disk 1 from X to Z.\n"),
        (["--format", "pairs"], "0-2\n"),
        (["--format", "csv"], "move,disk,from,to\n1,1,A,C\n"),
        (["--format", "jsonl"], '{"move": 1, "disk": 1, "from": "A", "to": "C"}\n'),
    ],
)
def test_notations(options, text):
    assert run("solve", 1, *options).stdout == text


@pytest.mark.parametrize("rules", RULES)
def test_each_line_of_a_long_list_has_its_own_number(rules):
    options = "--rules", rules, "--format", "jsonl", "--start", 7, "--count", 12000
    lines = run("solve", 60, *options).stdout.splitlines()
    moves = zip(range(8, 12008), hanoi.solve(60, rules=rules, start=7), strict=False)
    assert [tuple(json.loads(line).values()) for line in lines] == [(n, *move) for n, move in moves]


def test_the_state_of_four_pegs():
    assert run("state", 3, 3, "--rules", "four-pegs").stdout.splitlines()[-3].endswith("-D----")
    assert json.loads(run("state", 3, 5, "--rules", "four-pegs", "--json").stdout)["D"] == [3, 2, 1]


def test_a_closed_pipe_ends_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*HANOI, "solve", "64"], **pipes) as process:
        assert process.stdout.readline() == b"1:A->B\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_explain_agrees_with_solve():
    moves = run("solve", 4, "--to", "B").stdout.split()
    assert [
        line.split()[-1] for line in run("explain", 4, "--to", "B").stdout.splitlines()[4:]
    ] == moves
    for number, move in enumerate(moves, 1):
        text = run("explain", 4, number, "--to", "B").stdout
        assert f"is {move}." in text
        assert f"{number:04b}" in text
        assert f"{move[2]}>{move[-1]}" in text.splitlines()[12 - int(move[0])].split()[2]


def test_the_graph_has_every_legal_move_as_one_short_line():
    edges = {frozenset(edge) for edge in graph.edges(4)}
    assert edges == {frozenset([a, b]) for a in positions(4) for b in neighbours(a)}
    lengths = [abs(complex(*_place(a)) - complex(*_place(b))) for a, b in edges]
    assert max(lengths) < 1.01 * min(lengths)


@pytest.mark.parametrize("kind", ["ruler", "graph"])
def test_plots_are_written(tmp_path, kind):
    for name in "a.svg", "a.PNG":
        assert run("plot", kind, 3, "-o", tmp_path / name).exit_code == 0
    assert "7 moves" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert (255, 100, 80) in [
        colour for _, colour in Image.open(tmp_path / "a.PNG").getcolors(99999)
    ]


def test_pictures_for_print_are_on_white(tmp_path):
    run("plot", "graph", 3, "-o", tmp_path / "a.svg")
    assert ElementTree.parse(tmp_path / "a.svg").getroot()[2].get("fill") == "rgb(255, 255, 255)"
    run("plot", "ruler", 3, "--theme", "light", "-o", tmp_path / "a.png")
    assert Image.open(tmp_path / "a.png").getpixel((0, 0)) == (255, 255, 255)


def test_only_the_key_has_the_worksheets_answers(tmp_path):
    run("worksheet", "-o", tmp_path / "w.svg")
    questions, key = (
        "|".join(ElementTree.parse(tmp_path / name).getroot().itertext())
        for name in ("w.svg", "w-key.svg")
    )
    for answer in "|63|", "|110|", "|B to C|", "|CB|", "|27|", "585 billion":
        assert answer in key
        assert answer not in questions
    run("worksheet", "-o", tmp_path / "w.pdf")
    assert (tmp_path / "w-key.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve 65", "1<=x<=64"),
        ("solve 3 --start 8", "0 to 7"),
        ("solve 3 --from C", "start and end on C"),
        ("solve 3 --position AB", "each of the 3 disks"),
        ("solve 3 --pegs =a,b,c", "a different word"),
        ("solve 3 --pegs WXYZ", "each of the 3 pegs"),
        ("solve 3 --to D", "a peg is A, B or C"),
        ("solve 3 --rules cyclic --method cyclic", "a way to solve the classic puzzle"),
        ("solve 9 --rules four-pegs --position BAAAAAAAA", "more than 8 disks"),
        ("plot graph 3 --rules four-pegs -o a.png", "three pegs"),
        ("plot ruler 7 --rules adjacent -o a.png", "this takes 2,186"),
        ("solve 64 --method cyclic --start 2^40", "recursive or binary"),
        ("state 3 -1", "-1"),
        ("state 3 9^99", "not a number"),
        ("explain 8", "up to 7 disks"),
        ("explain 3 0", "1 to 7"),
        ("plot graph 8 -o a.png", "up to 7 disks"),
        ("plot ruler 3 -o a.jpg", ".svg or .png"),
        ("plot ruler 3 -o missing/a.png", "Cannot write"),
        ("verify --port virtual --disks 64", "Choose a window"),
        ("verify --port virtual --disks 3 --start 7", "from 0 to 6"),
        ("verify --port virtual --timeout nan", "seconds"),
        ("verify --port missing-port", "no port missing-port"),
        ("record --port virtual -o a.gif --seconds 500", "up to 300"),
        ("clock --port virtual --since soon", "not a date"),
        ("clock --port virtual --since 9999-01-01", "future"),
        ("verify --port virtual --rules four-pegs", "three towers"),
        ("verify --port virtual --rules cyclic --disks 45", "up to 44 disks"),
        ("play --rules four-pegs", "three towers"),
        ("watch --port virtual --rules adjacent --disks 41", "up to 40 disks"),
        ("send --port virtual seek 99", "from 0 to 31"),
        ("flash --port virtual --config missing.toml", "Cannot read"),
        ("image -o a.uf2 --board pico2", "not a Pico 2"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, monkeypatch, command, cause):
    monkeypatch.chdir(tmp_path)
    result = run(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []

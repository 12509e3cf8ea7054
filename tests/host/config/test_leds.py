import re
from pathlib import Path

import pytest

from hanoi.config.file import load, parse
from hanoi.errors import InputError
from support.boards import config, run

MATRIX = "layout = 'matrix'\nmax_ma = 2000\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("order = 'RRB'", "each of R, G and B once"),
        ("order = 3", "each of R, G and B once"),
        ("palette = 'plaid'", 'leds.palette must be one of "rainbow"'),
        ("palette = ['#ff0000']", "a list of 2 to 64 colours"),
        ("palette = ['#ff0000', 'blue']", "like \"#ff8000\", not 'blue'"),
        ("palette = ['#ff0000', '#101010']", "too dark"),
        ("skip = [3]", "three numbers"),
        (MATRIX + "tiles = [3, 1]", "does not cut 16 by 16 pixels into equal panels"),
        (MATRIX + "tiles = [2, 1]\ntiles_turned = [3]", "names panel 3"),
    ],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse("[leds]\n" + text, Path("hanoi.toml"))


def test_colours_as_people_type_them():
    assert config(leds={"palette": " Ocean"}).leds.palette == "ocean"
    assert config(leds={"palette": ["FF8000", "#00A0FF "]}).leds.palette == ["#ff8000", "#00a0ff"]


@pytest.mark.parametrize(
    ("text", "idle"),
    [
        ("", []),
        ("width = 16\nheight = 16", ["width"]),
        (
            "layout = 'chain'\npins = [5, 6]\nlines = 'rows'\ntiles = [3, 1]",
            ["lines", "tiles", "pins"],
        ),
        (MATRIX + "reversed = ['B']\nskip = [1, 2, 0]", ["reversed", "skip"]),
        (MATRIX + "skip = [4]\ntiles = [2, 1]\ntiles_serpentine = true", ["tiles_serpentine"]),
        ("reversed=[]\nwidth=16\nfirst_pixel='top-left'\nlines='rows'\nserpentine=true", ["lines"]),
    ],
)
def test_a_key_that_does_nothing_is_named_and_the_file_still_opens(tmp_path, caplog, text, idle):
    (tmp_path / "a.toml").write_text("[leds]\n" + text)
    load(tmp_path / "a.toml").for_board()
    assert re.findall(r"a\.toml: leds\.(\w+)", caplog.text) == idle


@pytest.mark.parametrize(
    "text",
    [
        "height = 60",
        "layout = 'matrix'\nmax_ma = 276\nskip = [100, 0, 0]",
        "layout = 'matrix'\nwidth = 32\nheight = 32\nmax_ma = 5000\nskip = [1, 1, 1]",
    ],
)
def test_an_old_file_that_cannot_be_sent_still_opens(tmp_path, text):
    path = tmp_path / "a.toml"
    path.write_text("[leds]\n" + text)
    assert load(path).leds.height > 0
    result = run("image", "--config", path, "-o", tmp_path / "a.uf2")
    assert (result.exit_code, "leds." in result.stderr) == (2, True)
    assert not (tmp_path / "a.uf2").exists()

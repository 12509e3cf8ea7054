"""The visitor's card: one page of HTML that describes only the features that this config has."""

from collections.abc import Iterator
from importlib.resources import files
from string import Template
from typing import NamedTuple

from hanoi.board.client import View
from hanoi.config.schema import Config
from hanoi.drawing import leds
from hanoi.puzzle.moves import CLASSIC, PEGS
from hanoi.verify.pixels.legend import tower_columns
from hanoi_firmware.modes.sizes import offered_sizes

_WIDTH = 100  # of a picture, in its own units
_MOST_HEIGHT = 58
_MARGIN = 4
_LABELS_HEIGHT = 9
_UNLIT = (24, 24, 28)
# No more pictures fit on the page. If a picture of a forbidden move is added, the last is dropped.
_MOST_FIGURES = 6
_WHITE_FROM = 200  # of 255


class Photos(NamedTuple):
    show_start: View
    show_moved: View
    start: View
    lifted: View
    put_down: View
    too_big: View
    forbidden: View | None  # a step that the rules refuse, unless they are the classic ones
    hint: View
    won: View


def page(config: Config, photos: Photos, words: dict[str, str]) -> str:
    """`words` is from `card_words.sentences`. The functions below choose among them by name."""
    figures = [
        f"<figure>\n{_picture(view)}\n"
        f"<figcaption><b>{words[f'{topic}_heading']}</b> {words[name]}</figcaption>\n</figure>"
        for view, topic, name in _figures(config, photos)
    ]
    rules = [
        words["rule_1"],
        words["rule_2"],
        words.get(f"rule_{config.puzzle.rules}"),
        f"<b>{words[_invitation(config)]}</b>",
    ]
    warning = "<br>".join(filter(None, (words[name] for name in _warning(config))))
    controls = [
        f"<dt>{words[f'{name}_heading']}</dt><dd>{words[name]}</dd>"
        for name in _controls(config)
        if words[name]
    ]
    facts = [
        f"<p><b>{words[f'{name}_heading']}</b> {text}</p>"
        for name in _facts(config)
        if (text := words.get(f"{name}_{config.puzzle.rules}", words[name]))
    ]
    return Template(files("hanoi.lesson").joinpath("card.html").read_text("utf-8")).substitute(
        language=words["language"],
        title=words["title"],
        rules="<br>\n".join(filter(None, rules)),
        warning=f'<p class="warning">{warning}</p>' if warning else "",
        least_width_mm=80 if photos.start.width >= 4 * photos.start.height else 54,
        figures="\n".join(figures),
        controls="\n".join(["<dl>", *controls, "</dl>"]) if controls else "",
        facts="\n".join(facts),
    )


def _invitation(config: Config) -> str:
    if not config.buttons.pins:
        return "invitation_if_no_buttons"
    return "invitation_if_game_waits" if config.puzzle.mode == "play" else "invitation"


def _figures(config: Config, photos: Photos) -> list[tuple[View, str, str]]:
    """Each picture, with the names of its heading and of its sentence."""
    if not config.buttons.pins:
        smallest = "smallest" if config.puzzle.rules == CLASSIC else "smallest_other_rules"
        return [(photos.show_start, "tower", "tower"), (photos.show_moved, "smallest", smallest)]
    has_flag = len(tower_columns(photos.start.width)[0]) > 2
    return [
        (photos.start, "goal", "goal_flag" if has_flag else "goal_light"),
        (photos.lifted, "lift", "lift"),
        (photos.put_down, "drop", "drop"),
        *([(photos.forbidden, "forbidden", "forbidden")] if photos.forbidden else []),
        (photos.too_big, "too_big", "too_big_cross" if _has_cross(photos.too_big) else "too_big"),
        (photos.hint, "hint", "hint"),
        (photos.won, "perfect", "perfect"),
    ][:_MOST_FIGURES]


def _has_cross(view: View) -> bool:
    """Whether the picture has the 3×3 white cross that marks a refused move. The firmware draws it
    only where there is room, so the picture itself is searched.
    """
    image = leds.as_image(view.pixels, view.width, view.height).convert("L")
    shape = [True, False] * 4 + [True]
    return any(
        [value > _WHITE_FROM for value in image.crop((x, y, x + 3, y + 3)).tobytes()] == shape
        for x in range(view.width - 2)
        for y in range(view.height - 2)
    )


def _warning(config: Config) -> list[str]:
    if config.servos.kind != "arm":
        return []
    return [
        "arm_warning",
        "arm_any_button" if config.buttons.stop_pin is None else "arm_stop_button",
    ]


def _controls(config: Config) -> Iterator[str]:
    if not config.buttons.pins:
        return
    yield "undo"
    fewest, most = offered_sizes(config.model_dump())
    if config.servos.kind != "arm" and fewest < most:
        yield "size"
    if config.servos.kind != "arm" and set(config.puzzle.menu_rules or ()) - {config.puzzle.rules}:
        yield "rules"
    if config.puzzle.sleep_s or config.clock.has_hours:
        yield "wake"
    yield "leave"


def _facts(config: Config) -> Iterator[str]:
    yield "fewest"
    if config.puzzle.mode == "clock":
        yield "clock"
    if config.sound.pin is not None:
        yield "listen"


def _picture(view: View) -> str:
    """The LEDs, with each peg's letter under them."""
    image, strips = leds.as_image(view.pixels, view.width, view.height), view.width == 3
    pitch = min(_MOST_HEIGHT / view.height, (_WIDTH - 2 * _MARGIN) / view.width)
    across, lamp_width = (24, 11) if strips else (pitch, 0.86 * pitch)
    left, bottom = (_WIDTH - across * view.width) / 2, _MARGIN + pitch * view.height
    height = bottom + _LABELS_HEIGHT + 1
    parts = [f'<svg viewBox="0 0 {_WIDTH} {height:.1f}"><rect width="100%" height="100%" rx="3"/>']
    data = image.tobytes()
    for index in range(view.width * view.height):
        x = left + (index % view.width + 0.5) * across - lamp_width / 2
        y = _MARGIN + index // view.width * pitch
        colour = bytes(map(max, data[3 * index : 3 * index + 3], _UNLIT)).hex()
        parts.append(
            f'<rect x="{x:.2f}" y="{y:.2f}" width="{lamp_width:.2f}" height="{0.86 * pitch:.2f}" '
            f'fill="#{colour}"/>'
        )
    for peg, tower in zip(PEGS, tower_columns(view.width), strict=True):
        x = left + (tower.start + tower.stop) / 2 * across
        parts.append(f'<text x="{x:.1f}" y="{bottom + _LABELS_HEIGHT - 2:.1f}">{peg}</text>')
    return "".join(parts) + "</svg>"

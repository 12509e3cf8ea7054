"""The visitor's card: one page of HTML, with only what is true of this config."""

from collections.abc import Iterator
from importlib.resources import files
from string import Template
from typing import NamedTuple

from hanoi.board.client import View
from hanoi.config.schema import Config
from hanoi.drawing import leds
from hanoi.puzzle.moves import PEGS, counted
from hanoi.puzzle.wording import duration
from hanoi.verify.pixels.legend import tower_columns
from hanoi_firmware.modes.sizes import offered_sizes, usual_size

_WIDTH = 100  # of a picture, in its own units
_MOST_HEIGHT = 58
_MARGIN = 4
_LABELS_HEIGHT = 9
_UNLIT = (24, 24, 28)


class Photos(NamedTuple):
    show_start: View
    show_moved: View
    start: View
    lifted: View
    put_down: View
    too_big: View
    hint: View
    won: View


def page(config: Config, photos: Photos) -> str:
    can_play = bool(config.buttons.pins)
    figures = [
        f"<figure>{_picture(view)}<figcaption><b>{heading}</b> {text}</figcaption></figure>"
        for view, heading, text in (_steps(config, photos) if can_play else _show_steps(photos))
    ]
    warning = _warning(config)
    controls = "".join(f"<dt>{do}</dt><dd>{result}</dd>" for do, result in _controls(config))
    return Template(files("hanoi.lesson").joinpath("card.html").read_text("utf-8")).substitute(
        invitation=_invitation(config) if can_play else "Watch it solve the puzzle.",
        warning=f'<p class="warning">{warning}</p>' if warning else "",
        least_width_mm=80 if photos.start.width >= 4 * photos.start.height else 54,
        figures="\n".join(figures),
        controls=f"<dl>{controls}</dl>" if can_play else "",
        facts="\n".join(f"<p>{fact}</p>" for fact in _facts(config)),
    )


def _invitation(config: Config) -> str:
    if config.puzzle.mode == "play":
        return "It is your turn."
    return "Press any button to play."


def _steps(config: Config, photos: Photos) -> list[tuple[View, str, str]]:
    # Real disks stay where they are, so a game with an arm may head for either end.
    goal = "the peg that is" if config.servos.kind == "arm" else "peg C, which is"
    return [
        (photos.start, "Your goal.", f"Move the whole tower to {goal} marked in white."),
        (photos.lifted, "Lift a disk.", "Tap its peg’s button. Faint disks show where it may go."),
        (
            photos.put_down,
            "Put it down.",
            "Tap another peg’s button, or the same one to put it back.",
        ),
        (photos.too_big, "Too big!", "The smaller disk in the way turns white. Try another peg."),
        (photos.hint, "Stuck?", "Hold B, and a white disk shows you the best move."),
        (photos.won, "Perfect!", "Win in the fewest moves to earn the rainbow."),
    ]


def _show_steps(photos: Photos) -> list[tuple[View, str, str]]:
    return [
        (photos.show_start, "The tower", "starts with its largest disk at the bottom."),
        (photos.show_moved, "The smallest disk", "makes every other move. Follow it!"),
    ]


def _warning(config: Config) -> str:
    if config.servos.kind != "arm":
        return ""
    stop = "any button" if config.buttons.stop_pin is None else "the stop button"
    return f"The arm moves the disks. Keep your hands clear.<br>To stop it, press {stop}."


def _controls(config: Config) -> Iterator[tuple[str, str]]:
    yield "Hold A", "to take back a move."
    fewest, most = offered_sizes(config.model_dump())
    if config.servos.kind != "arm" and fewest < most:
        yield (
            "Hold C",
            f"to choose {fewest} to {most} disks: tap A for fewer, C for more, B to start.",
        )
    if config.puzzle.sleep_s or config.clock.open:
        yield "All dark?", "Press any button to wake it."
    wait = duration(config.puzzle.idle_s)
    yield "Walk away", f"and after {wait} it finishes the puzzle by itself."


def _facts(config: Config) -> Iterator[str]:
    puzzle, disks = config.puzzle, usual_size(config.model_dump())
    if not config.buttons.pins and puzzle.mode != "clock":
        disks = puzzle.disks
    yield (
        f"<b>The fewest moves</b> for {counted(disks, 'disk')} is {2**disks - 1:,}. "
        "Each extra disk doubles that, and adds one."
    )
    if puzzle.mode == "clock":
        moves = 2**puzzle.disks - 1
        yield (
            f"<b>Left alone, this is a clock.</b> It is working through "
            f"{counted(puzzle.disks, 'disk')}: {counted(moves, 'move')}, which will take "
            f"{duration(moves * puzzle.move_ms / 1000)}."
        )
    if config.sound.pin is not None:
        yield "<b>Listen.</b> Each disk has its own note. The larger the disk, the lower it is."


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

"""A config's text, and all that follows from it."""

import csv
import json
import tempfile
from contextlib import chdir
from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt

from hanoi.config.file import parse, read_text
from hanoi.config.schema import Config
from hanoi.errors import InputError
from hanoi.wiring import documents
from hanoi_web import Json, form

_NAME = "hanoi.toml"
# The preview must go on by itself, at any hour. An arm would wait to be calibrated.
_NOT_PREVIEWED = {"servos", "buttons", "clock", "written"}
_MARKDOWN = MarkdownIt("js-default").disable("image")  # raw HTML is off too
for _tag in ("link_open", "link_close"):  # a link names a file, and the page has none
    _MARKDOWN.add_render_rule(_tag, lambda *_: "")


def config_in(text: str) -> Config:
    return parse(text, Path(_NAME))


def examples() -> dict[str, str]:
    """The configs of the project's hardware folder, which the build puts here."""
    paths = files("hanoi_web").joinpath("examples").iterdir()
    return {path.name.removesuffix(".toml"): path.read_text("utf-8") for path in paths}


def text_of(name: str, content: memoryview) -> str:
    """A chosen file's text, read as the tool reads it."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        path = Path(Path(name).name)
        path.write_bytes(content)
        return read_text(path).replace("\r\n", "\n")


def edit(text: str, changes: dict[str, str]) -> str:
    for name, typed in changes.items():
        text = form.edited(text, name, typed)
    return text


def review(text: str) -> Json:
    sections = form.sections(text)
    try:
        config = config_in(text)
        settings = json.loads(config.for_board())
        papers = [_document(name, content) for name, content in documents(config).items()]
    except InputError as error:
        problems = [line.removeprefix(f"{_NAME}: ") for line in str(error).splitlines()]
        return {"sections": sections, "problems": problems}
    settings["puzzle"]["sleep_s"] = None
    preview = json.dumps(
        {name: settings[name] for name in settings.keys() - _NOT_PREVIEWED}, sort_keys=True
    )
    result = {"preview": preview, "documents": papers, "warnings": config.leds.idle_keys()}
    return {"sections": sections, "problems": [], "result": result}


def _document(name: str, text: str) -> Json:
    document: Json = {"name": name, "text": text}
    if name.endswith(".csv"):
        document["rows"] = list(csv.reader(text.splitlines()))
    elif name.endswith(".md"):
        document["html"] = _MARKDOWN.render(text)
    return document

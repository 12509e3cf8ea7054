"""The Build view: checks a config's text, and makes its preview and wiring documents."""

import csv
import json
import tempfile
from contextlib import chdir
from pathlib import Path

from markdown_it import MarkdownIt

from hanoi.config.builds import BUILDS
from hanoi.config.electrics import Electrics
from hanoi.config.file import parse, read_text
from hanoi.config.schema import Config
from hanoi.errors import InputError
from hanoi.image.boards import INNER_PINS
from hanoi.wiring import documents
from hanoi.wiring.power import brightness_advice
from hanoi_web import Json, form, wording

CONFIG_PATH = Path("hanoi.toml")
# The preview leaves out these sections of the config, since they could stop its show: an arm waits
# to be calibrated, and the LEDs are dark outside the opening hours.
_NOT_PREVIEWED = {"servos", "buttons", "clock", "written"}
_MARKDOWN = MarkdownIt("js-default").disable("image")  # raw HTML is off too
# Links are shown as plain text, since they point to files that the page does not have.
for _tag in ("link_open", "link_close"):
    _MARKDOWN.add_render_rule(_tag, lambda *_: "")


def config_in(text: str) -> Config:
    return parse(text, CONFIG_PATH)


def examples() -> list[Json]:
    """The builds that use a Pico. The first line of each is a comment that says what it is."""
    return [
        {"name": name, "about": text.splitlines()[0].removeprefix("# "), "text": text}
        for name, text in BUILDS.items()
        if name != "pi"
    ]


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
        for_builder = [_document(name, content) for name, content in documents(config).items()]
    except InputError as error:
        return {"sections": sections, "problems": list(map(wording.for_page, error.problems))}
    for document in for_builder:
        if document["name"] == "parts.csv" and (advice := brightness_advice(Electrics(config))):
            document["advice"] = [wording.for_page(advice)]
    settings["puzzle"]["sleep_s"] = None
    preview = json.dumps(
        {name: settings[name] for name in settings.keys() - _NOT_PREVIEWED}, sort_keys=True
    )
    result = {"preview": preview, "documents": for_builder, "warnings": _warnings(config)}
    return {"sections": sections, "problems": [], "result": result}


def _warnings(config: Config) -> list[str]:
    missing_pins = [
        f"{key} has GP{pin}, which a Pico has no header pin for. Unless your board is another "
        "maker's, use 0 to 22, or 26 to 28"
        for pin, key in config.pin_users().items()
        if pin in INNER_PINS
    ]
    return [wording.with_box_names(f"{note}.") for note in config.unused_key_notes() + missing_pins]


def _document(name: str, text: str) -> Json:
    document: Json = {"name": name, "text": text}
    if name.endswith(".csv"):
        document["rows"] = list(csv.reader(text.splitlines()))
    elif name.endswith(".md"):
        document["html"] = _MARKDOWN.render(text)
    return document

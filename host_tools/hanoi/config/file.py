"""Reading, starting and updating hanoi.toml."""

import logging
import re
import reprlib
import tomllib
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError
from pydantic_core import ErrorDetails
from tomlkit.exceptions import TOMLKitError

from hanoi.config.schema import Config
from hanoi.config.section import SettingError
from hanoi.errors import ConfigError, InputError, Problem, Run
from hanoi.files import write_whole

_LARGEST_BYTES = 100_000
# Longer lines are refused, because a huge number or a long dotted key makes the TOML parser fail or
# crawl.
_LONGEST_LINE = 1000
_MOST_PROBLEMS_SHOWN = 10


def load(path: Path | None) -> Config:
    """The config in a file, or the defaults if there is none."""
    config = Config() if path is None else parse(read_text(path), path)
    for note in config.unused_key_notes():
        logging.getLogger(__name__).warning("%s: %s.", path, note)
    return config


def parse(text: str, path: Path) -> Config:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line.strip()) > _LONGEST_LINE and not line.lstrip().startswith("#"):
            raise InputError(
                f"{path}: line {number} is over {_LONGEST_LINE:,} characters long, which no "
                "setting needs. Shorten or remove it."
            )
    try:
        return Config.model_validate(_lower_keys(tomllib.loads(plain_text(text)), path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{path} is not valid TOML: {error}. Each line is a [section], a key = value or a "
            '# comment, and words go in "straight quotes".'
        ) from error
    except RecursionError as error:
        raise InputError(
            f"{path} nests brackets or keys too deeply. A value is at most one list, like [2, 3, 4]."
        ) from error
    except ValidationError as error:
        shown = error.errors()[:_MOST_PROBLEMS_SHOWN]
        problems = [replace(_problem_in(details), file=str(path)) for details in shown]
        if more := error.error_count() - len(shown):
            problems.append(Problem(f"{path} has {more:,} more mistakes."))
        raise ConfigError(problems) from error


def template(values: dict[str, dict[str, Any]] | None = None) -> str:
    """A config file that sets these values, and shows every other key in a comment."""
    lines = ["# Every key is optional. A line with a # shows a default; remove the # to change it."]
    for name, _ in Config():
        lines += ["", f"[{name}]", *(f"# {line}" for line in _default_lines(name).values())]
    lines.append("# `hanoi calibrate` adds the servo positions here.")
    text = "\n".join(lines) + "\n"
    for name, section in (values or {}).items():
        text = with_values(text, name, section)
    return text


def _default_lines(section: str) -> dict[str, str]:
    """For each key, a line of TOML that sets it to its default and says what it is for."""
    lines = {}
    for key, field in type(getattr(Config(), section)).model_fields.items():
        if field.description:
            # TOML cannot write "none", so a key that is off by default shows an example.
            value = field.examples[0] if field.examples else field.default
            note = " (off unless set)" if field.examples else ""
            lines[key] = f"{tomlkit.dumps({key: value}).strip():<26} # {field.description}{note}"
    return lines


def with_values(text: str, section: str, values: dict[str, Any]) -> str:
    """A config file with keys of one section set, or removed if None. Other lines are kept."""

    def opened(toml: str) -> tuple[tomlkit.TOMLDocument, Any]:
        document = tomlkit.parse(toml)
        return document, document.setdefault(as_written(document, section), tomlkit.table())

    try:
        plain = plain_text(text)
        _, table = opened(plain)
        # A key that the file has only as the template's comment takes that comment's place.
        for key, line in _default_lines(section).items():
            if values.get(key) is not None and as_written(table, key) not in table:
                plain = plain.replace(f"\n# {line}\n", f"\n{line}\n", 1)
        document, table = opened(plain)
        for key, value in values.items():
            if value is None:
                table.pop(as_written(table, key), None)
            else:
                table[as_written(table, key)] = value
    except (TOMLKitError, TypeError, AttributeError):
        # This raises an error that explains what is wrong.
        parse(text, Path("The config"))
        raise
    return document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")


def update_servos(path: Path, values: dict[str, Any]) -> Config:
    """Set keys of [servos] in a file. An invalid result is not written."""
    updated = with_values(read_text(path), "servos", values)
    config = parse(updated, path)
    write_whole(path, updated.encode())
    return config


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            text = file.read(_LARGEST_BYTES + 1)
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}.", Run("init", "To make one, {}.")
        ) from error
    if len(text) > _LARGEST_BYTES:
        raise InputError(f"{path} is over {_LARGEST_BYTES:,} bytes. Is it the right file?")
    return text if "\n" in text else text.replace("\r", "\n")


def plain_text(text: str) -> str:
    """Normalise line ends, and replace no-break spaces with ordinary ones. Text copied from a web
    page often has no-break spaces, which TOML refuses.
    """
    return text.replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ")


def as_written(table: Any, key: str) -> str:
    """The spelling that a table uses for this lower-case key, since a file may use any letter
    case."""
    return next((written for written in table if written.lower() == key), key)


def _lower_keys(table: dict[str, Any], path: Path) -> dict[str, Any]:
    lowered = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise InputError(f"{path}: {key.lower()} is there twice. Remove one.")
        lowered[key.lower()] = _lower_keys(value, path) if isinstance(value, dict) else value
    return lowered


def _problem_in(details: ErrorDetails) -> Problem:
    raised = details.get("ctx", {}).get("error")
    if isinstance(raised, SettingError):
        return raised.problems[0]
    if raised:
        first_key = re.search(r"\w+\.\w+", str(raised))
        return Problem(f"{raised}.", field=first_key[0] if first_key else "")
    names = [part for part in details["loc"] if isinstance(part, str)]
    key = ".".join(names)
    if details["type"] == "extra_forbidden":
        return _unknown_key(names)
    if len(names) == 1:
        return Problem(f"{key} must be a section, written [{key}].")
    schema = Config.model_json_schema()["$defs"][f"{names[0].title()}Section"]["properties"][
        names[1]
    ]
    quoted = isinstance(details["input"], str) and "enum" not in schema
    given = reprlib.repr(details["input"])
    return Problem(
        f"{key} must be {_allowed(schema)}, not {given}{' in quotes' * quoted}.", field=key
    )


def _unknown_key(names: list[str]) -> Problem:
    keys = [f"{name}.{key}" for name, section in Config() for key in type(section).model_fields]
    moved = [key for key in keys if key.endswith(f".{names[-1]}")]
    close = moved or get_close_matches(".".join(names), [*keys, *Config.model_fields], 1)
    cause = f"{'.'.join(names)} is not a known key."
    if close:
        return Problem(f"{cause} The nearest is {close[0]}.")
    return Problem(cause, Run("init", "To see them all, {}."))


def _allowed(schema: dict[str, Any]) -> str:
    if "anyOf" in schema:
        return _allowed(schema["anyOf"][0])
    if "enum" in schema:
        return "one of " + ", ".join(f'"{choice}"' for choice in schema["enum"])
    if schema["type"] == "integer":
        return f"a whole number from {schema['minimum']} to {schema['maximum']}"
    if schema["type"] == "array":
        fewest, most = schema.get("minItems", 0), schema.get("maxItems", 3)
        count = f"{most}" if fewest == most else f"{fewest} to {most}"
        return f"a list of {count}, each {_allowed(schema['items'])}"
    return "true or false"

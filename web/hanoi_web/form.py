"""The Build form, made from the config's own schema. The TOML text is its only state."""

import re
from collections.abc import MutableMapping
from functools import cache
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from hanoi.config.schema import Config
from hanoi_web import Json

_UNITS = {"ms": "ms", "s": "seconds", "ma": "mA", "us": "µs", "us_per_s": "µs a second"}
_CAPITALS = {"leds": "LEDs", "rtc": "RTC"}


def sections(text: str) -> list[Json]:
    """Each section's fields, with the text's values. Empty if the text is not TOML."""
    try:
        document = tomlkit.parse(text).unwrap()
    except (TOMLKitError, RecursionError):
        return []
    written = {
        f"{section}.{key}".lower(): value
        for section, table in document.items()
        if isinstance(table, dict)
        for key, value in table.items()
    }
    form: dict[str, list[Json]] = {}
    for name, schema in _keys().items():
        if name in written or _applies(schema, written):
            form.setdefault(name.split(".")[0], []).append(_field(name, schema, written))
    used = {name.split(".")[0] for name in written}
    return [
        {"title": _label(section), "used": section in used, "fields": fields}
        for section, fields in form.items()
    ]


def edited(text: str, name: str, typed: str) -> str:
    """The text with one key set, or removed if nothing is typed. Other lines stay as they are."""
    document = tomlkit.parse(text)
    section, key = name.split(".")
    section = _as_written(document, section)
    if not isinstance(document.get(section), dict):
        document[section] = tomlkit.table()
    table = document[section]
    assert isinstance(table, dict)
    schema = _keys()[name]
    value = _value(typed.strip(), schema)
    if not typed.strip() or (_choices(schema) and value == schema["default"]):
        table.pop(_as_written(table, key), None)
    else:
        table[_as_written(table, key)] = value
    return document.as_string()


@cache
def _keys() -> dict[str, Json]:
    """The schema of each key that people set by hand, by `section.key`."""
    whole = Config.model_json_schema()
    keys = {}
    for section, entry in whole["properties"].items():
        for key, schema in whole["$defs"][entry["$ref"].split("/")[-1]]["properties"].items():
            if "description" in schema:
                keys[f"{section}.{key}"] = {**schema.get("anyOf", [{}])[0], **schema}
    return keys


def _choices(schema: Json) -> list[str]:
    return ["true", "false"] if schema.get("type") == "boolean" else schema.get("enum", [])


def _needs(schema: Json) -> list[str]:
    """A description that starts "strips, chain: " says that the key is for those choices alone."""
    words = schema["description"].partition(": ")[0].split(", ")
    others = {choice for other in _keys().values() if other != schema for choice in _choices(other)}
    return words if ": " in schema["description"] and others.issuperset(words) else []


def _applies(schema: Json, written: Json) -> bool:
    chosen = {_shown(written.get(name, key["default"])).lower() for name, key in _keys().items()}
    return not _needs(schema) or not chosen.isdisjoint(_needs(schema))


def _field(name: str, schema: Json, written: Json) -> Json:
    choices, default = _choices(schema), _shown(schema["default"])
    value = _shown(written.get(name))
    if choices:
        value = next((each for each in choices if each.lower() == value.lower()), value or default)
    description = schema["description"]
    if _needs(schema):
        description = description.partition(": ")[2]
    examples = schema.get("examples")
    return {
        "name": name,
        "label": _label(name.split(".")[1]),
        "help": "" if description == ", ".join(choices) else description,
        "choices": choices,
        "value": value,
        "placeholder": default or (f"none; try {_shown(examples[0])}" if examples else "none"),
        "numeric": schema.get("type") == "integer",
    }


def _label(key: str) -> str:
    """ "max_ma" is "Max (mA)"."""
    stem, unit = re.split(f"_({'|'.join(_UNITS)})$|$", key, maxsplit=1)[:2]
    words = " ".join(_CAPITALS.get(word, word) for word in stem.split("_"))
    return words[0].upper() + words[1:] + (f" ({_UNITS[unit]})" if unit else "")


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "[]"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value) or '""'


def _value(typed: str, schema: Json) -> Any:
    """What does not fit the key stays text, so that the config's own message tells of it."""
    words = re.findall(r"[^\s,;\[\]\"']+", "" if typed.lower() == "none" else typed)
    lists = [kind for kind in schema.get("anyOf", [schema]) if kind.get("type") == "array"]
    if lists and (schema.get("type") == "array" or len(words) > 1):
        return [_value(word, lists[0].get("items", {})) for word in words]
    if schema.get("type") == "boolean":
        return typed == "true"
    if quoted := re.fullmatch(r'"(.*)"', typed):
        return quoted[1]
    is_whole = re.fullmatch(r"-?\d{1,18}", typed) and schema.get("type") != "string"
    return int(typed) if is_whole else typed


def _as_written(table: MutableMapping[str, Any], key: str) -> str:
    return next((written for written in table if written.lower() == key), key)

"""The Build view's form, made from the config's schema. The TOML text is its only state."""

import re
from functools import cache
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from hanoi.config.file import as_written, plain_text
from hanoi.config.schema import Config
from hanoi_web import Json
from hanoi_web.wording import label

# What people type around a number: GP15, 2,000, 400 mA or 60%.
_NUMBER = re.compile(
    r"(?:gp|gpio)? ?(-?\d{1,18}|\d{1,3}(?:[, ]\d{3}){1,5}) ?(?:m[as]|s|[uµ]s|%)?", re.I
)


def sections(text: str) -> list[Json]:
    """Each section's fields, with the text's values. Empty if the text is not TOML."""
    try:
        document = tomlkit.parse(plain_text(text)).unwrap()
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
        {"title": label(section), "used": section in used, "fields": fields}
        for section, fields in form.items()
    ]


def edited(text: str, name: str, typed: str) -> str:
    """The text with one key set, or removed if nothing is typed. Other lines stay as they are."""
    document = tomlkit.parse(plain_text(text))
    section, key = name.split(".")
    section = as_written(document, section)
    if not isinstance(document.get(section), dict):
        document[section] = tomlkit.table()
    table = document[section]
    assert isinstance(table, dict)
    schema = _keys()[name]
    value = _value(typed.strip(), schema)
    if not typed.strip() or (_choices(schema) and value == schema["default"]):
        table.pop(as_written(table, key), None)
    else:
        table[as_written(table, key)] = value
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
    """The values of other keys that make this key relevant, or [] if it is always relevant.

    They are read from the start of the key's description. For example, "strips, chain: " means that
    the key matters only with one of those layouts.
    """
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
        "label": label(name.split(".")[1]),
        "help": "" if description == ", ".join(choices) else description,
        "choices": choices,
        "value": value,
        "placeholder": default or (f"none; try {_shown(examples[0])}" if examples else "none"),
        "numeric": schema.get("type") == "integer",
    }


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "[]"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value) or '""'


def _example_items(schema: Json) -> list[Any]:
    example = schema.get("examples", [None])[0]
    return example if isinstance(example, list) else []


def _value(typed: str, schema: Json) -> Any:
    """Convert typed text to the key's type. Text that cannot be converted is returned as it is, so
    that validating the config will explain what is wrong.
    """
    if schema.get("items", {}).get("type") == "integer":
        typed = re.sub(r"(?i)(?<=\d) ?(?:[x×]|by) ?(?=\d)|gp(?:io)? ?(?=\d)", " ", typed)
    # Spaces separate the items of a list, unless an item can contain a space, as "25 Dec" does.
    has_spaces = any(" " in str(item) for item in _example_items(schema))
    items = re.split(r"[,;\[\]\"']" if has_spaces else r"[\s,;\[\]\"']", typed)
    words = [item.strip() for item in items if item.strip() and typed.lower() != "none"]
    lists = [kind for kind in schema.get("anyOf", [schema]) if kind.get("type") == "array"]
    if lists and (schema.get("type") == "array" or len(words) > 1):
        return [_value(word, lists[0].get("items", {})) for word in words]
    if schema.get("type") == "boolean":
        return typed == "true"
    if quoted := re.fullmatch(r'"(.*)"', typed):
        return quoted[1]
    number = _NUMBER.fullmatch(typed) if schema.get("type") == "integer" else None
    return int(re.sub("[, ]", "", number[1])) if number else typed

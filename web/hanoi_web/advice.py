"""The tool's messages name its commands. This says what stands for each of them on the page."""

import re

_HERE = {
    "hanoi flash": "“Install or update”",
    "hanoi config": "“Read its config”",
    "hanoi send": "the command box",
    "hanoi wiring": "Build",
    "hanoi init": "Build’s form",
}


def for_page(message: str) -> str:
    notes = [
        f"On this page, `{name}` is {here}." for name, here in _HERE.items() if name in message
    ]
    if option := re.search(r"--(disks|from|to|pegs|position|goal|pattern|start|count)\b", message):
        notes.append(f"On this page, {option[0]} is the box called “{option[1].title()}”.")
    return "\n".join([message, *notes])

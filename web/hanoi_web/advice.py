"""The tool's messages name its commands. This says what stands for each of them on the page."""

_HERE = {
    "hanoi flash": "Install, with the steps under “A new Pico”",
    "hanoi config": "“Read its config”",
    "hanoi send": "the command box",
    "hanoi wiring": "Build",
    "hanoi init": "Build’s form",
}


def for_page(message: str) -> str:
    notes = [
        f"On this page, `{name}` is {here}." for name, here in _HERE.items() if name in message
    ]
    return "\n".join([message, *notes])

"""All that the web page asks of Python. web/src/python/api.ts lists the calls and their results.

Results are JSON. A count of moves is sent as a string, since JavaScript's numbers are exact only
up to 2^53.
"""

import json
from importlib import import_module
from typing import Any

from hanoi.errors import HanoiError

Json = dict[str, Any]


def call(name: str, arguments: list[Any]) -> str:
    """Run `module.function`. A module is imported at its first call, so the page starts sooner."""
    from hanoi_web import wording

    module, function = name.split(".")
    try:
        value = getattr(import_module(f"{__name__}.{module}"), function)(*arguments)
    except HanoiError as error:
        return json.dumps({"problems": [wording.for_page(each) for each in error.problems]})
    return json.dumps({"value": value})

"""All that the web page asks of Python. web/src/python/api.ts lists the calls and their results.

Results are JSON, in which a count of moves is a string: JavaScript's numbers end at 2^53.
"""

import json
from importlib import import_module
from typing import Any

from hanoi.errors import HanoiError
from hanoi_web.advice import for_page

Json = dict[str, Any]


def call(name: str, arguments: list[Any]) -> str:
    """Run `module.function`. A module loads at its first call, so Play does not wait for Build."""
    module, function = name.split(".")
    try:
        value = getattr(import_module(f"{__name__}.{module}"), function)(*arguments)
    except HanoiError as error:
        return json.dumps({"problem": for_page(str(error))})
    return json.dumps({"value": value})

"""The serial commands, in one file for each topic.

A topic is loaded when one of its commands arrives, and unloaded when the host has gone quiet. To
add a command, write its function in a topic (topic.py says how), put its first word in
`load_topic`, and give it a line in help.py.
"""

from ..core import RefusalError
from .topic import UNKNOWN_COMMAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .topic import Topic


def load_topic(word: str) -> "Topic":
    """The topic that has the commands which start with this word."""
    if word in ("status", "info", "events", "faults"):
        from .reports import topic
    elif word in ("new", "run", "pause", "step", "back", "seek", "pace") or word in (
        "stay",
        "leave",
        "mode",
        "rules",
    ):
        from .steering import topic
    elif word in ("play", "deal", "press", "undo", "hint", "scores"):
        from .playing import topic
    elif word in ("setup", "move"):
        from .scripting import topic
    elif word in ("brightness", "palette", "mute", "sleep", "off", "on"):
        from .settings import topic
    elif word in ("stop", "release", "confirm", "jog"):
        from .servos import topic
    elif word in ("clock", "time"):
        from .timing import topic
    elif word in ("test", "bench"):
        from .testing import topic
    elif word in ("stream", "view", "config", "record", "wires"):
        from .binary import topic
    elif word in ("journal", "rehearse", "rehearsal"):
        from .verification import topic
    elif word in ("capture", "health", "save", "restored"):
        from .checks import topic
    elif word == "help":
        from .help import topic
    else:
        raise RefusalError(UNKNOWN_COMMAND)
    return topic

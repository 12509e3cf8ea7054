"""The serial channel: everything that passes between the board and a host, in the right order."""

from .announcer import Announcer
from .blocks import Stream
from .inbox import Inbox
from .jobs import Jobs
from .outbox import Outbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.events import Events
    from ..hardware import Port


class Channel:
    def __init__(self, port: "Port", events: "Events") -> None:
        self.outbox = Outbox(port)
        self.stream = Stream(port)
        self.inbox = Inbox(port, self.stream)
        self.announcer = Announcer(events)
        self.announcer.readers.append(self.outbox)
        self.jobs = Jobs()

    def send_block(self, kind: bytes, tag: int, data: bytes | memoryview, number: int = 0) -> None:
        """Answer a command with as much of `data` as one block holds. This allocates."""
        self.stream.send_data(kind, tag, data, number)

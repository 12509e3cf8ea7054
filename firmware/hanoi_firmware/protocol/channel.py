"""The serial channel: everything that passes between the board and a host."""

from .announcer import Announcer
from .inbox import Inbox
from .outbox import Outbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.events import Events
    from ..hardware import Port, Unloader
    from .blocks import BlockSender
    from .jobs import Jobs


class Channel:
    def __init__(self, port: "Port", events: "Events", jobs: "Jobs", unloader: "Unloader") -> None:
        self.inbox = Inbox(port)
        self.outbox = Outbox(port)
        self.announcer = Announcer(events)
        self.announcer.readers.append(self.outbox)
        self.jobs = jobs
        self._port = port
        self._unloader = unloader

    def open_sender(self) -> "BlockSender":
        """The sender of binary blocks. It is created on first use and freed when idle (see
        jobs.py), because most boards never send a block. This allocates."""
        sender = self.jobs.use("blocks")
        if not sender:
            from .blocks import BlockSender

            sender = BlockSender(self._port, self.inbox, self.outbox, self.jobs.block_buffer)
            self.jobs.start(sender)
        return sender

    def free_memory(self, unused_ms: int) -> None:
        """End the jobs that have not been used for this long, and unload the commands' code."""
        self.jobs.end_unused(unused_ms)
        self._unloader.unload()
        self.outbox.shrink()

    def send_block(self, kind: bytes, tag: int, data: bytes | memoryview, number: int = 0) -> None:
        """Answer a command with as much of `data` as one block holds. This allocates."""
        self.open_sender().send_data(kind, tag, data, number)

"""Jobs: work that the board does, and memory that it holds, only because a host has asked.

A host can vanish without a word: its cable is pulled, or its program is killed. So a job that no
command has used for TIMEOUT_MS is ended, and its memory is free again.
"""

from micropython import const

from ..core import RefusalError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TIMEOUT_MS = const(15_000)  # longer than the 10 s for which a host normally retries a request
BLOCK_BYTES = const(4020)  # the longest binary block
_SMALL_FRAME_BYTES = const(1024)  # a frame is the bytes of all the LED wires
# The reserved buffer has this many bytes besides two frames of LED data. That is room for one block
# of the self-test's journal, and for the entries of one more frame.
_RESERVE_BYTES = const(4700)


class Job:
    """The base class of jobs. A subclass overrides the methods that it needs. Only __init__,
    `take_turn` and `close` may allocate."""

    name = ""  # there is at most one job of each name
    unused_ms: int

    def frame_begins(self, before_ms: int, now_ms: int) -> None:
        """The arguments are the board's clock at the previous frame and at this one."""

    def frame_ends(self) -> None:
        pass

    def heap_unlocks(self) -> None:
        """The loop is about to do something that allocates, such as a command or a save."""

    def heap_locks(self) -> None:
        pass

    def has_work(self) -> bool:
        """While this is true, `take_turn` is called whenever the loop has nothing else to do."""
        return False

    def take_turn(self) -> None:
        """Do a few milliseconds of work."""

    def is_midway(self) -> bool:
        """Whether the host is receiving something that would be cut short if this job ended."""
        return False

    def close(self) -> None:
        """Called when the job ends. Remove any references to it, so that its memory can be
        freed."""


class Jobs:
    def __init__(self, frame_bytes: int, crowded: bool) -> None:
        """A heap that is nearly full has no large gaps left. So a board with many LEDs, or one that
        is `crowded` by an arm's code, sets the largest buffers aside while it still can."""
        self.running: list[Job] = []
        self.is_crowded = reserves = crowded or frame_bytes > _SMALL_FRAME_BYTES
        self.block_buffer = bytearray(BLOCK_BYTES) if reserves else None
        self._reserve = bytearray(2 * frame_bytes + _RESERVE_BYTES if reserves else 0)
        self._borrower = ""

    def borrow(self, name: str, size: int, at_least: int = 0) -> memoryview:
        """Return a large buffer for the job `name`, which is about to start. It is not zeroed.

        It has `size` bytes, or as few as `at_least` if memory is short. If the board has set a
        buffer aside, one job at a time gets that. It has room for two frames of LED data and
        _RESERVE_BYTES more.
        """
        at_least = at_least or size
        is_lent = self._borrower in [job.name for job in self.running]
        if at_least <= len(self._reserve) and not is_lent:
            self._borrower = name
            return memoryview(self._reserve)[:size]
        try:
            return memoryview(bytearray(at_least if self._reserve else size))
        except MemoryError:
            return memoryview(bytearray(at_least))

    def start(self, job: Job) -> None:
        """Start a job, replacing any job of the same name. To save memory, `end` the old job before
        creating the new one."""
        self.end(job.name)
        job.unused_ms = 0  # set here, since adding an attribute in the loop would allocate
        self.running.append(job)

    def use(self, name: str) -> "Any":
        """The job of this name, or None. Its timeout starts again."""
        for job in self.running:
            if job.name == name:
                job.unused_ms = 0
                return job
        return None

    def need(self, name: str) -> "Any":
        """As `use`, but a command is refused if there is no such job."""
        job = self.use(name)
        if not job:
            raise RefusalError(
                f"no {name} is running; one ends when it is not read, or if memory runs short"
            )
        return job

    def end(self, name: str) -> None:
        job = self.use(name)
        if job:
            self.running.remove(job)
            job.close()

    def advance(self, elapsed_ms: int) -> bool:
        """True if a job has timed out, so that `end_unused` should be called."""
        timed_out = False
        for job in self.running:
            job.unused_ms += elapsed_ms
            timed_out = timed_out or job.unused_ms >= TIMEOUT_MS
        return timed_out

    def end_unused(self, for_ms: int) -> None:
        """End the jobs that have not been used for this long. A job that `is_midway` is ended only
        after TIMEOUT_MS."""
        for job in self.running[:]:
            if job.unused_ms >= (TIMEOUT_MS if job.is_midway() else for_ms):
                self.end(job.name)

"""Commands with which a host checks the board's pins, its timekeeping, and its saving."""

from ..selftest.health import Health, progress
from .arguments import LARGEST_COUNT, number, serial_channel, tag
from .topic import Topic, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..parts import Parts
    from ..protocol.channel import Channel
    from .topic import Result

topic = Topic(repeatable=True)


@topic.command("capture on", serial_channel)
def _start_capture(parts: "Parts", channel: "Channel") -> "Result":
    channel.jobs.end("capture")
    from ..selftest.capture import Capture

    yield
    capture = Capture(parts, channel.jobs)
    if not capture.open():
        return "pins=none"
    channel.jobs.start(capture)
    return "pins=yes"


@topic.command("capture", serial_channel, tag, number("FROM", 0, LARGEST_COUNT))
def _read_capture(parts: "Parts", channel: "Channel", its_tag: int, offset: int) -> None:
    capture = channel.jobs.need("capture")
    data = capture.unread(offset)
    channel.send_block(b"P", its_tag, data, offset + len(data) if capture.is_complete else 0)


@topic.command("health", serial_channel)
def _health(parts: "Parts", channel: "Channel") -> str:
    health = channel.jobs.use("health")
    if not health:
        health = Health(parts)
        channel.jobs.start(health)
    return words(parts.report() + health.report())


@topic.command("save")
def _save(parts: "Parts") -> None:
    parts.saver.save_soon()


@topic.command("restored")
def _restored(parts: "Parts") -> "Result":
    from ..selftest.restoring import keeps_the_next_save, restore_a_copy

    yield
    next_save = "kept" if keeps_the_next_save(parts.hardware.files) else "lost"
    yield
    record, director = restore_a_copy(parts)
    fields: Fields = [("record", record), ("next_save", next_save), ("home", director.home.name)]
    return words(fields + progress(director))

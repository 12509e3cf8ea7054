"""How fast the host checks a recorded stream, and in how much memory."""

import tempfile
import time
import tracemalloc
from typing import IO

from hanoi.board.client import Board
from hanoi.config.schema import Config
from hanoi.protocol.framing import Block, Decoder
from hanoi.puzzle.judge import Judge
from hanoi.puzzle.moves import Task
from hanoi.simulators.virtual import VirtualBoard

TARGET_MOVES_PER_S = 10_000_000


class Recorder(VirtualBoard):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(Config().for_board(), real_time=False)
        self._file = file

    def read(self, wait_s: float) -> bytes:
        data = super().read(wait_s)
        self._file.write(data)
        return data


def check(file: IO[bytes], task: Task) -> None:
    """Framing, checksums, rules and reference: all that `hanoi verify` does with the bytes."""
    decoder, judge = Decoder(), Judge(task, 0)
    file.seek(0)
    while data := file.read(4096):
        for block in decoder.feed(data):
            if isinstance(block, Block) and block.kind == b"M":
                judge.take(block.digits(), block.number)
            elif isinstance(block, Block):
                judge.finish(2 ** len(task.position) - 1, block.number, block.payload.decode())
                return
    raise AssertionError("the recording has no end block")


def main() -> None:
    print("This computer, from a recorded stream")
    for disks in 20, 28:
        task = Task("A" * disks, "C")
        with tempfile.TemporaryFile() as file:
            for _ in Board(Recorder(file)).exchange.stream(task, 0, 2**disks):
                pass
            began_s = time.perf_counter()
            check(file, task)
            rate = (2**disks - 1) / (time.perf_counter() - began_s)
            tracemalloc.start()
            check(file, task)
            peak_bytes = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        verdict = "met" if rate >= TARGET_MOVES_PER_S else "MISSED"
        print(
            f"  {disks} disks: {rate:,.0f} moves/s in {peak_bytes // 1000} kB; target 10 million, {verdict}"
        )


if __name__ == "__main__":
    main()

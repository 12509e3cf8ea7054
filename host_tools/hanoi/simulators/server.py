"""Offers a simulated board to other programs, on a pty or a loopback TCP port."""

import os
import select
import socket
import threading
from contextlib import closing, suppress

from hanoi.errors import InputError
from hanoi.protocol.link import Link
from hanoi.protocol.serial_link import BUSY_NOTICE

_TURN_S = 0.002
_MOST_REFUSED = 16


class Pty:
    def __init__(self) -> None:
        if os.name == "nt":
            raise InputError("Windows has no ptys. Add --tcp 0.")
        import tty

        # The client's end is kept open here too, so that the pty survives when a client closes it.
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        os.set_blocking(self._ours, False)
        self.name = os.ttyname(self._theirs)

    def receive(self) -> bytes:
        return os.read(self._ours, 4096) if select.select([self._ours], [], [], 0)[0] else b""

    def send(self, data: bytes) -> None:
        with suppress(BlockingIOError):  # as on a Pico, output that nobody reads is lost
            os.write(self._ours, data)

    def close(self) -> None:
        os.close(self._ours)
        os.close(self._theirs)


class Tcp:
    """Serves one client at a time, like a serial port. Any other client is told that the board is
    busy, and what it sends is ignored.
    """

    def __init__(self, port: int) -> None:
        try:
            self._listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise InputError(f"Cannot listen on port {port}: it is taken. Try --tcp 0.") from error
        self._client: socket.socket | None = None
        self._refused: list[socket.socket] = []
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def receive(self) -> bytes:
        self._answer_the_refused()
        # Look for a new client before reading from the present client. Then, if the present client
        # left just before the new one came, it is seen to have gone and the new one is accepted.
        someone_is_waiting = select.select([self._listener], [], [], 0)[0]
        if self._client:
            data = _take(self._client)
            if data:
                return data
            if data is None:
                self._client = None
        if someone_is_waiting:
            self._admit()
        return b""

    def send(self, data: bytes) -> None:
        if self._client:
            _give(self._client, data)

    def close(self) -> None:
        for end in filter(None, [self._client, *self._refused, self._listener]):
            end.close()

    def _admit(self) -> None:
        newcomer = self._listener.accept()[0]
        newcomer.setblocking(False)
        newcomer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self._client is None:
            self._client = newcomer
            return
        _give(newcomer, BUSY_NOTICE)
        self._refused.append(newcomer)
        if len(self._refused) > _MOST_REFUSED:
            self._refused.pop(0).close()

    def _answer_the_refused(self) -> None:
        """pyserial throws away what arrives as it connects, so the notice is repeated."""
        for client in list(self._refused):
            data = _take(client)
            if data is None:
                self._refused.remove(client)
            elif data:
                _give(client, BUSY_NOTICE)


def _take(client: socket.socket) -> bytes | None:
    """What the client has sent. If it has gone, it is closed and the answer is None."""
    try:
        if data := client.recv(4096):
            return data
    except BlockingIOError:
        return b""
    except ConnectionError:
        pass
    client.close()
    return None


def _give(client: socket.socket, data: bytes) -> None:
    with suppress(BlockingIOError, ConnectionError):
        client.send(data)


def serve(board: Link, end: Pty | Tcp, stop: threading.Event) -> None:
    with closing(end):
        while not stop.is_set():
            board.write(end.receive())
            if data := board.read(_TURN_S):
                end.send(data)

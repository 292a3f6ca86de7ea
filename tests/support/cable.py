"""A connection that really drops."""

import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class Cable:
    """A relay on loopback between a client and a test's server, which can be pulled out and moved.

    `asked` and `answered` are all that it has carried each way. Each way takes `delay_s`.
    """

    def __init__(self, delay_s=0):
        self._delay_s = delay_s
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._port = None
        self._ends = []
        self.asked, self.answered = bytearray(), bytearray()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def plug_into(self, server):
        self._port = urlsplit(server.url).port

    def pull_out(self):
        self._port = None
        _hang_up(*self._ends)

    def close(self):
        self.pull_out()
        _hang_up(self._listener)
        for end in (self._listener, *self._ends):
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if (port := self._port) is None:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", port))
                self._ends += [near, far]
                for ends in ((near, far, self.asked), (far, near, self.answered)):
                    threading.Thread(target=_carry, args=(*ends, self._delay_s), daemon=True).start()


def _carry(source, sink, carried, delay_s):
    with suppress(OSError):
        while data := source.recv(65536):
            carried += data
            time.sleep(delay_s)
            sink.sendall(data)
    _hang_up(source, sink)


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)

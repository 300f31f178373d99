"""The phones' server is a process of its own: python -m engine.room.server DATABASE CODE HOST

It ends soon after its room closes. It also ends with the app, which holds its standard input.
"""

import asyncio
import os
import socket
import sys
from pathlib import Path
from threading import Thread

import uvicorn

from ..open_files import allow_many_connections
from . import READY
from .phones import KEEPS_CONNECTIONS, Phones
from .store import Store

_FAREWELL = 2.5  # seconds, in which the phones hear that the room has closed
_GLANCE = 0.05  # seconds between looks at the store's revision: SQLite cannot call us


async def serve(store: Store, code: str, listener: socket.socket) -> None:
    phones = Phones(store, code)
    settings = uvicorn.Config(
        phones.app(),
        log_level="error",
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        headers=[] if KEEPS_CONNECTIONS else [("connection", "close")],
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(settings)
    serving = asyncio.create_task(server.serve([listener]))
    while phones.stage.room.is_open and not serving.done():
        await asyncio.sleep(_GLANCE)
        phones.catch_up()
    await asyncio.wait([serving], timeout=_FAREWELL)
    server.should_exit = True
    await serving


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)  # every acknowledged vote is on disk already


def main(database: str, code: str, host: str) -> None:
    Thread(target=_end_with_parent, daemon=True).start()
    allow_many_connections()
    with Store(Path(database)) as store:
        room = store.room(code)
        if not (room.is_open and room.port):
            print("the room is closed")
            return
        try:
            listener = socket.create_server((host, room.port), backlog=2048)
        except OSError as error:
            print(f"port {room.port}: {error.strerror}")
            return
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
        print(READY, flush=True)
        # Windows' default loop closes its listener for good after one aborted connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve(store, code, listener))


if __name__ == "__main__":
    main(*sys.argv[1:])

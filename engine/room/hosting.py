"""The app starts and stops the phones' servers here, and finds the address that phones need."""

import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from threading import RLock

import psutil

from .. import config
from ..errors import WhichNewerError
from . import READY
from .store import Room
from .tabs import Tabs

_USUAL_PORTS = range(8600, 8620)
_EVERYWHERE = "0.0.0.0"


class Host:
    """The host runs a server for each room with phones, and knows which tabs show each room."""

    def __init__(self) -> None:
        self.processes: dict[str, subprocess.Popen[str]] = {}
        self.tabs = Tabs()
        self.lock = RLock()

    def serves(self, code: str) -> bool:
        process = self.processes.get(code)
        return process is not None and process.poll() is None

    def serve(self, database: Path, room: Room) -> None:
        """Have a server listen for this room. One that has died is started again."""
        with self.lock:
            if self.serves(room.code):
                return
            self.stop(room.code)
            arguments = [str(database.resolve()), room.code, config.room_host() or _EVERYWHERE]
            self.processes[room.code] = process = subprocess.Popen(
                [sys.executable, "-m", "engine.room.server", *arguments],
                cwd=config.PROJECT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            assert process.stdout is not None
            if (said := process.stdout.readline().strip()) != READY:
                self.stop(room.code)
                raise WhichNewerError(f"The phones' server did not start: {said or 'it crashed'}.")

    def stop(self, code: str, patience: float = 0) -> None:
        """Stop a room's server. It first gets `patience` seconds to end by itself."""
        with self.lock:
            if process := self.processes.pop(code, None):
                with process:  # closes its pipes, and waits
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(patience)
                    process.kill()


HOST = Host()
"""The app's pages and its line to the slides share this host."""


def free_port() -> int:
    """Return WHICHNEWER_ROOM_PORT if it is set, or else the first free port from 8600."""
    asked = config.room_port()
    for port in [asked] if asked else _USUAL_PORTS:
        try:
            socket.create_server((config.room_host() or _EVERYWHERE, port)).close()
        except OSError as error:
            why = error.strerror
        else:
            return port
    raise WhichNewerError(f"Cannot listen on port {port}: {why}. Set WHICHNEWER_ROOM_PORT.")


def addresses() -> list[str]:
    """List this computer's addresses. Those that a home or a hall would have come first."""
    if (chosen := config.room_host()) and chosen != _EVERYWHERE:
        return [chosen]
    up = [name for name, state in psutil.net_if_stats().items() if state.isup]
    found = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    usable = [str(a) for a in found if not (a.is_loopback or a.is_link_local)]
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))

"""Start the Streamlit app from the command line."""

import os
import socket
import subprocess
import sys
from pathlib import Path

from .. import config
from ..errors import WhichNewerError


def launch(run: Path | None, host: str, port: int | None, open_browser: bool) -> None:
    """Hand this process over to Streamlit. Without a port, it takes the first free from 8501."""
    command = [sys.executable, "-Pm", "streamlit", "run", str(config.PROJECT / "serving.py")]
    command += ["--server.address", host]
    if is_local(host):  # or a web page could reach the app under a name of its own
        command += [f"--server.allowedHosts={name}" for name in config.LOCAL_HOSTS]
    if port is not None:
        _check_port(host, port)
        command += ["--server.port", str(port)]
    if not open_browser:
        command += ["--server.headless", "true"]
    if run is not None:
        os.environ["WHICHNEWER_RUN"] = str(run)
    os.environ["WHICHNEWER_ROOMS"] = "1" if is_local(host) else "0"
    if sys.platform == "win32":  # where exec would leave the console
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def is_local(host: str) -> bool:
    return host.lower() in config.LOCAL_HOSTS


def _check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise WhichNewerError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port."
        ) from error

"""Starting the app, and its export of the talk. Both live above the engine, so in a process."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

from .. import config
from ..errors import WhichNewerError


def launch(run: Path | None, host: str, port: int | None, open_browser: bool) -> None:
    """Hand this process over to Streamlit. Without a port, it takes the first free from 8501."""
    server, entry = config.PROJECT / "ui" / "serving.py", config.PROJECT / "streamlit_app.py"
    command = [sys.executable, "-P", str(server), "run", str(entry)]
    command += ["--server.address", host]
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


def export_talk(
    out: Path | str,
    run: Path | str | None = None,
    talk: Path | str | None = None,
    blend: Path | str | None = None,
) -> list[str]:
    """Write a talk as .html, .pdf, or .md to edit. Returns remarks, such as on slides left out.

    `talk` is a Markdown file; by default WHICHNEWER_TALK, or else our own.
    """
    from ..tables.writing import check_output

    out, talk = Path(out), Path(talk) if talk else chosen_talk()
    check_output(out, *filter(None, [talk]))
    if out.suffix.lower() not in ("", ".html", ".htm", ".pdf", ".md"):
        raise WhichNewerError(f"Cannot write {out.name}. End its name in .html, .pdf or .md.")
    environment = {"WHICHNEWER_BLEND": str(blend)} if blend else {}
    return _in_talk_process(environment, out=out, run=run, talk=talk)


def chosen_talk() -> Path | None:
    """WHICHNEWER_TALK, which `whichnewer app --talk` sets. None stands for our own."""
    value = os.environ.get("WHICHNEWER_TALK")
    return Path(value).expanduser() if value else None


def check_talk(talk: Path) -> None:
    _in_talk_process({}, out=None, run=None, talk=talk)


def _in_talk_process(environment: dict[str, str], **paths: Path | str | None) -> list[str]:
    program = "import sys; sys.path.insert(0, sys.argv[1]); from ui.talk.export import main; main()"
    command = [sys.executable, "-Pc", program, str(config.PROJECT), json.dumps(paths, default=str)]
    done = subprocess.run(command, stdout=subprocess.PIPE, env={**os.environ, **environment})
    if done.returncode:
        raise WhichNewerError("Making the talk was cut short.")
    reply = json.loads(done.stdout.splitlines()[-1])
    if "error" in reply:
        raise WhichNewerError(reply["error"])
    return reply["remarks"]


def is_local(host: str) -> bool:
    return host.lower() in {"localhost", "127.0.0.1", "::1"}


def _check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise WhichNewerError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port."
        ) from error

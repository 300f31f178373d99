"""Printing the talk, a slide a page, through a Chromium that is already installed."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from ...errors import WhichNewerError

_BY_HAND = (
    "Export to talk.html, open that in any browser, and print it to a PDF: "
    "it comes out a slide a page."
)
_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_SECONDS = 180


def find_browser() -> str:
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else _BROWSERS
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise WhichNewerError(
        f"A PDF needs Chromium, Chrome or Edge; none was found (CHROMIUM can name one). {_BY_HAND}"
    )


def print_pdf(browser: str, document: str, out: Path) -> None:
    # Beside the output, since a browser in a Snap or Flatpak has a temporary folder of its own.
    with TemporaryDirectory(dir=out.parent, prefix="printing-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        page, pdf = folder / "talk.html", folder / "talk.pdf"
        page.write_text(document, "utf-8")
        command = [browser, "--headless", f"--user-data-dir={folder / 'profile'}"]
        command += ["--no-first-run", "--disable-background-networking", "--no-pdf-header-footer"]
        command += ["--disable-component-update", "--virtual-time-budget=60000"]
        if (
            hasattr(os, "geteuid") and os.geteuid() == 0
        ):  # as in a container; else it will not start
            command.append("--no-sandbox")
        try:
            done = subprocess.run(
                [*command, f"--print-to-pdf={pdf}", page.as_uri()],
                capture_output=True,
                timeout=_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            raise WhichNewerError(f"{browser} took over {_SECONDS} seconds. {_BY_HAND}") from error
        if not pdf.exists():
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise WhichNewerError(
                f"{browser} wrote no PDF: {said or 'no reason given'}. {_BY_HAND}"
            )
        pdf.replace(out)

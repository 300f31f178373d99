"""A Chromium that is already installed prints the talk, and measures its type."""

import json
import os
import re
import shutil
import subprocess
from contextlib import closing
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...errors import WhichNewerError

NO_BROWSER = "needs Chromium, Chrome or Edge; none was found (CHROMIUM can name one)"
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


def find_browser() -> str | None:
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else _BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


def print_pdf(document: str, folder: Path) -> bytes:
    """Print a slide on each page. The browser does its work in `folder`."""
    if not (browser := find_browser()):
        raise WhichNewerError(f"A PDF {NO_BROWSER}. {_BY_HAND}")
    folder.mkdir(parents=True, exist_ok=True)
    with _folder_in(folder) as name:
        pdf = Path(name).resolve() / "talk.pdf"
        done = _open(browser, document, pdf.parent, f"--print-to-pdf={pdf}")
        if not pdf.exists():
            said = done.stderr.strip().rpartition("\n")[2] or "no reason given"
            raise WhichNewerError(f"{browser} wrote no PDF: {said}. {_BY_HAND}")
        if not _is_drawn(content := pdf.read_bytes()):
            raise WhichNewerError(f"{browser} did not draw the slides. {_BY_HAND}")
        return content


def _is_drawn(pdf: bytes) -> bool:
    """Tell whether the first page has its number, which shows once all slides are drawn."""
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(pdf)) as pages:
            return bool(re.search(r"1\s*/\s*\d", pages[0].get_textpage().get_text_range()))
    except pypdfium2.PdfiumError:
        return False


def type_sizes(browser: str, document: str) -> list[dict[str, Any]]:
    """Measure the `size` that each slide's text shrinks to, and whether it `is_cut` even so."""
    with _folder_in(Path.cwd() if os.access(Path.cwd(), os.W_OK) else None) as name:
        page = _open(browser, document, Path(name).resolve(), "--dump-dom").stdout
    if not (found := re.search(r'<div[^>]* data-type-sizes="([^"]*)"', page)):
        raise WhichNewerError(f"{browser} did not draw the slides.")
    return json.loads(unescape(found[1]))


def _folder_in(parent: Path | None) -> TemporaryDirectory[str]:
    """Make a folder among the user's files. A browser in a Snap cannot see our temporary files."""
    return TemporaryDirectory(dir=parent, prefix="drawing-", ignore_cleanup_errors=True)


def _open(browser: str, document: str, folder: Path, job: str) -> subprocess.CompletedProcess[str]:
    """Open a page in a headless browser. `job` is the option that says what to do with it."""
    (page := folder / "talk.html").write_text(document, "utf-8")
    command = [browser, "--headless", f"--user-data-dir={folder / 'profile'}"]
    command += ["--no-first-run", "--disable-background-networking", "--no-pdf-header-footer"]
    command += ["--disable-component-update", "--virtual-time-budget=60000"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container; else it will not start
        command.append("--no-sandbox")
    try:
        return subprocess.run(
            [*command, job, page.as_uri()],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise WhichNewerError(f"{browser} took over {_SECONDS} seconds over the slides.") from error

"""What differs on Windows, imitated. All texts are invented."""

import io
import sys
from pathlib import Path

import pytest

from engine import WhichNewerError
from engine.cli.shell import print_any_letter, quoted
from engine.tables.outputs import TABLES, check_file


def test_a_redirected_output_takes_any_letter(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file := io.BytesIO(), "cp1252"))
    print_any_letter()
    print("σ → ✓", end="", flush=True)
    assert file.getvalue().decode() == "σ → ✓"


def test_a_printed_command_has_the_quotes_of_its_shell(monkeypatch):
    assert quoted("--run", "my run") == "--run 'my run'"
    monkeypatch.setattr(sys, "platform", "win32")
    assert quoted(r"runs\letters", r"C:\my run", "a&b") == r'runs\letters "C:\my run" "a&b"'


def test_a_file_that_excel_has_open_is_refused_before_the_work(tmp_path, monkeypatch):
    (out := tmp_path / "out.xlsx").write_text("earlier")

    def locked(*arguments):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", locked)
    with pytest.raises(WhichNewerError, match="open in another program"):
        check_file(out, "date", TABLES, force=True)

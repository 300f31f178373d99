import os
import subprocess
import sys

import pytest

from engine import config

WATCH = """
import os, sys

def watch(event, details):
    if event == "import" and details[0].startswith("onnxruntime"):
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(watch)
"""


def test_only_the_neural_daters_import_onnxruntime():
    folders = [config.PROJECT / name for name in ("engine", "ui", "pages", "benchmarks")]
    users = {
        path.parent.name
        for folder in folders
        for path in folder.rglob("*.py")
        for line in path.read_text("utf-8").splitlines()
        if line.strip().startswith(("import onnxruntime", "from onnxruntime"))
    }
    assert users == {"neural"}


@pytest.mark.parametrize("module", ["base", "network"])
def test_its_telemetry_is_off_before_it_starts(module):
    others = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    program = [sys.executable, "-c", f"{WATCH}\nimport engine.daters.neural.{module}"]
    assert subprocess.check_output(program, env=others, cwd=config.PROJECT).strip() == b"1"

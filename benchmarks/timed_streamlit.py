"""The `streamlit` command, appending the seconds of every script run to the file $RUN_TIMES."""

import os
import time
from pathlib import Path
from typing import Any

from streamlit.runtime.scriptrunner import ScriptRunner
from streamlit.web.cli import main

_run_script = ScriptRunner._run_script


def _timed(runner: ScriptRunner, rerun_data: Any) -> None:
    started = time.perf_counter()
    _run_script(runner, rerun_data)
    with Path(os.environ["RUN_TIMES"]).open("a") as log:
        print(time.perf_counter() - started, file=log)


if __name__ == "__main__":
    ScriptRunner._run_script = _timed  # type: ignore[assignment, method-assign]
    main()

"""The `streamlit` command, importing pandas while the browser loads the page's scripts.

Streamlit would run nothing until then, and pandas is a third of the wait for the first page.
"""

import time
from importlib import import_module
from threading import Thread

from streamlit import runtime
from streamlit.web.cli import main


def _preload() -> None:
    while not runtime.exists():  # any sooner would only delay the server
        time.sleep(0.05)
    time.sleep(0.3)
    import_module("pandas")
    import_module("pydantic.type_adapter")


if __name__ == "__main__":
    Thread(target=_preload, daemon=True).start()
    main(prog_name="streamlit")

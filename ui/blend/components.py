"""Mounting the scripts of this folder."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st


def mount(name: str, *libraries: str, **arguments: Any) -> None:
    """Run NAME.js after those libraries, styled by NAME.css if there is one."""
    script = "\n".join(_read(f"{each}.js") for each in (*libraries, name))
    st.components.v2.component(f"blend_{name}", js=script, css=_read(f"{name}.css") or None)(
        **arguments
    )


def style() -> None:
    st.html(Path(__file__).with_name("page.css"))


@cache
def _read(name: str) -> str:
    path = Path(__file__).with_name(name)
    return path.read_text("utf-8") if path.exists() else ""

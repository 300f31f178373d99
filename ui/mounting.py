"""Put a part of `web/` on a page."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st
from pydantic_core import to_jsonable_python

from engine.storage import digest
from engine.views import modules


def add_style(sheet: Path) -> None:
    """Apply a style sheet to the whole page, before any part that is mounted later is drawn.

    A sheet in `st.html` can arrive after such a part, which then jumps under the visitor's finger.
    """
    name = f"style-{sheet.parent.name}"
    component = st.components.v2.component(name, css=sheet.read_text("utf-8"), isolate_styles=False)
    component(key=name)


def mount(entry: str, view: object, key: str, **callbacks: Any) -> Any:
    """Mount an entry. On every rerun its default export gets a `Mounted`: see `web/host.d.ts`."""
    component = st.components.v2.component(
        entry.removesuffix(".js").replace("/", "_"),
        js=modules.script(entry),
        css=modules.style(entry),
    )
    return component(key=key, data=to_jsonable_python(view, inf_nan_mode="null"), **callbacks)


def mount_with_files(
    entry: str, view: object, files: Mapping[str, bytes], key: str, identity: str, **callbacks: Any
) -> Any:
    """Mount a page that loads files, and send those that it asks for. See `web/app/with-files.js`.

    The page keeps its state through reruns, until `identity` changes.
    """
    wanted = st.session_state.get(key, {}).get("wanted")
    names = [name for name in files if isinstance(wanted, list) and name in wanted]
    sent = {name: b64encode(files[name]).decode() for name in names}
    data = {"key": digest(identity), "view": view, "files": sent}
    return mount(entry, data, key, on_wanted_change=lambda: None, **callbacks)

"""Put a part of `web/` on a page."""

from base64 import b64encode
from collections.abc import Mapping
from typing import Any

import streamlit as st
from pydantic_core import to_jsonable_python

from engine.storage import digest
from engine.views import modules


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

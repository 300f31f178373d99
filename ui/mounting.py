"""Putting a part of `web/` on a page."""

from typing import Any

import streamlit as st
from pydantic_core import to_jsonable_python

from engine.views import modules


def mount(entry: str, view: object, key: str, **callbacks: Any) -> Any:
    """On every rerun the entry's default export gets a `Mounted`: see `web/host.d.ts`."""
    component = st.components.v2.component(
        entry.removesuffix(".js").replace("/", "_"),
        js=modules.script(entry),
        css=modules.style(entry),
    )
    return component(key=key, data=to_jsonable_python(view, inf_nan_mode="null"), **callbacks)

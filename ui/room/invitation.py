"""How a phone gets into a room."""

from typing import Any

import segno
import streamlit as st

from engine.room import hosting
from engine.room.store import Room

KEPT: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}
"""A presenter's choice outlives a refresh, a restart and a visit to the slides."""


def choose_address() -> None:
    if len(found := hosting.addresses()) > 1:
        st.selectbox("This computer's address on the hall's network", found, key="address", **KEPT)


def qr_code(room: Room, with_code: bool = False) -> str:
    """HTML. The code follows a #, so it is in no request's address."""
    if (address := _address(room)) is None:
        return ""
    image = segno.make(f"http://{address}/#{room.code}").svg_data_uri(light="white", border=3)
    words = f"<p>{address}<br><b>{room.code}</b></p>" if with_code else ""
    kind = "qr small" if with_code else "qr"
    return f'<div class="{kind}"><img src="{image}" alt="A QR code to join the room">{words}</div>'


def directions(room: Room) -> str:
    if (address := _address(room)) is None:
        return (
            '<p class="directions">This computer is on no network, so phones cannot reach it. '
            "Connect it, or turn on a show of hands under <em>Room</em>.</p>"
        )
    return (
        f'<p class="directions">Scan the square, or open <b id="room-address">{address}</b> '
        f'and type <b id="room-code">{room.code}</b></p>'
    )


def _address(room: Room) -> str | None:
    found = hosting.addresses()
    chosen = st.session_state.get("address")
    return f"{chosen if chosen in found else found[0]}:{room.port}" if found else None

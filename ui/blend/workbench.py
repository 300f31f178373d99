"""The app sends the workbench to `web/workbench/app.js`, and answers its requests."""

from pathlib import Path
from typing import Annotated, Literal, TypeVar
from uuid import uuid4

import streamlit as st
from pydantic import BaseModel, Field, ValidationError

from engine.evaluation.blending import Weights, format_weights
from engine.run import Run
from engine.views.theme import SIDES
from engine.views.workbench import building
from engine.views.workbench.bench import Bench, Shares
from engine.views.workbench.view import Choice, InApp, Order, Rows, Setting, Workbench

from .. import visitor
from ..loaders import per_run
from ..mounting import mount
from . import keeping, metric, server_sliders

STYLE = Path(__file__).with_name("page.css")
MOST_GUESSES = 10_000_000
"""The app sends a browser no more numbers than this."""
_KEY, _SETTINGS, _ORDER = "workbench", "workbench-settings", "workbench-order"
_Message = TypeVar("_Message", bound=BaseModel)
_Share = Annotated[float, Field(ge=0, le=100)]


class _Setting(BaseModel):
    metric: str
    ranks: bool
    blends: dict[str, dict[str, _Share]]


class _Told(BaseModel):
    """The browser says which rows it holds, and what the visitor has set."""

    stamp: str
    setting: _Setting


class _Asked(BaseModel):
    """The visitor has pressed a button that needs Python."""

    action: Literal["best", "play", "use"]
    side: Literal[0, 1]
    shares: list[_Share]
    locked: list[int]


def show(run: Run, models: list[str]) -> Bench:
    """Show the workbench and all that depends on its blends, and return the bench behind it."""
    if len(run.predictions) * len(models) > MOST_GUESSES:
        return _show_on_the_server(run, models)
    with st.spinner("Finding the best weights…"):
        choice = _choice(run)
        bench = _bench(run.stored, models, choice)
    _live(run, bench, choice)
    return bench


def _live(run: Run, bench: Bench, choice: Choice) -> None:
    """Mount the view, and follow the visitor's blends.

    This is no fragment, because Streamlit can lose a fragment's rerun that meets one of the page.
    """
    view = _view(run, bench.models, choice)
    setting = _settings().get(view.key)
    told = _heard("told", _Told)
    rows = None if told and told.stamp == view.stamp else _rows(run.stored, bench.models)
    order = st.session_state.get(_ORDER)
    state = mount(
        "workbench/app.js",
        InApp(view, rows, setting, order, len(run.daters), run.has_texts, visitor.shows_upload()),
        _KEY,
        on_told_change=lambda: _keep_setting(view.key, view.stamp),
        on_asked_change=lambda: _find_best(bench),
    )
    if state.get("asked") and (asked := _heard("asked", _Asked)):
        _act(run, bench, asked)

    blends = bench.starts(run.weights)
    for side, weights in setting.blends.items() if setting else ():
        if side in blends and any(weights.get(name) for name in bench.models):
            blends[side] = bench.shares(weights)
    keeping.show(bench, blends, run.weights, _order)


def _show_on_the_server(run: Run, models: list[str]) -> Bench:
    chosen = metric.switch(run)
    choice = next(each for each in per_run(building.choices_of)(run) if each.metric == chosen)
    with st.spinner("Finding the best weights…"):
        bench = _bench(run.stored, models, choice)
    server_sliders.show(bench, run.weights)
    return bench


@st.cache_resource(hash_funcs={Run: lambda run: run.identity}, max_entries=12, show_spinner=False)
def _bench(run: Run, models: list[str], choice: Choice) -> Bench:
    """Search once for all visitors. Give it the run as stored, whatever blend is in use."""
    bench = Bench(run, models, choice.metric, choice.ranks)
    bench.best({})  # the search runs here, under the caller's spinner
    return bench


@st.cache_resource(hash_funcs={Run: lambda run: run.identity}, max_entries=4, show_spinner=False)
def _rows(run: Run, models: list[str]) -> Rows:
    return building.rows_of(run, models)


@per_run
def _view(run: Run, models: list[str], choice: Choice) -> Workbench:
    bench = _bench(run.stored, models, choice)
    return building.workbench([bench], [bench.starts(run.weights)])


def _settings() -> dict[str, Setting]:
    """Give this visitor's last setting for each run, by the run's key."""
    return st.session_state.setdefault(_SETTINGS, {})


def _choice(run: Run) -> Choice:
    """Take the metric that the browser has named. Until it has, that of the link saves a wait."""
    name, ranks = st.query_params.get("metric", "").lower(), "ranks" in st.query_params
    key = building.key_of(run)
    if st.query_params.get("of", key) != key:
        name = ""
    if setting := _settings().get(key):
        name, ranks = setting.metric, setting.ranks
    choices = per_run(building.choices_of)(run)
    return min(
        choices, key=lambda each: (each.metric != name, each.metric == name and each.ranks != ranks)
    )


def _heard(name: str, kind: type[_Message]) -> _Message | None:
    """Read a message of the browser. One that makes no sense counts as none."""
    try:
        return kind.model_validate(st.session_state.get(_KEY, {}).get(name))
    except ValidationError:
        return None


def _keep_setting(key: str, stamp: str) -> None:
    if (told := _heard("told", _Told)) and told.stamp == stamp:
        _settings()[key] = Setting(**told.setting.model_dump())


def _order(setting: Setting, keeps_locks: bool = False) -> None:
    """Have the browser take a metric and the blends that the setting names."""
    st.session_state[_ORDER] = Order(uuid4().hex, setting, keeps_locks)


def _find_best(bench: Bench) -> None:
    """Answer a wish for the best weights around some locked shares."""
    asked = _heard("asked", _Asked)
    if asked and asked.action == "best":
        shares = enumerate(_shares(bench, asked).items())
        best = bench.best({name: share for place, (name, share) in shares if place in asked.locked})
        _order(Setting(bench.metric, bench.trial.mix == "ranks", {SIDES[asked.side]: best}), True)


def _act(run: Run, bench: Bench, asked: _Asked) -> None:
    weights: Weights = {name: share for name, share in _shares(bench, asked).items() if share}
    if asked.action == "play":
        st.switch_page("pages/quiz.py", query_params={"blend": format_weights(weights)})
    if asked.action == "use":
        visitor.use_blend(run, weights)
        st.rerun()


def _shares(bench: Bench, asked: _Asked) -> Shares:
    return bench.shares(dict(zip(bench.models, asked.shares, strict=False)))

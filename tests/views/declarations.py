"""Declares the models of `engine/views/X/view.py` for the browser, in `web/X/view.d.ts`.

After changing a view, run `python -m tests.views.declarations`.
"""

import json
from dataclasses import is_dataclass
from importlib import import_module
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from engine.config import PROJECT

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
VIEWS = sorted(path.parent.name for path in PROJECT.glob("engine/views/*/view.py"))


def path_of(view):
    return PROJECT / "web" / view / "view.d.ts"


def declared(view):
    module = import_module(f"engine.views.{view}.view")
    models = [m for m in vars(module).values() if is_model(m) and m.__module__ == module.__name__]
    lines = [f"// Written from engine/views/{view}/view.py by tests/views/declarations.py."]
    for model in models:  # it grows by the models that these refer to
        lines += ["", f"export interface {model.__name__} {{"]
        lines += [
            f"  {name}: {typed(t, view, models)};" for name, t in get_type_hints(model).items()
        ]
        lines += ["}"]
    return "\n".join(lines) + "\n"


def is_model(kind):
    return isinstance(kind, type) and (is_dataclass(kind) or is_typeddict(kind))


def typed(kind, view, models):
    origin = get_origin(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, get_args(kind)))
    parts = [typed(part, view, models) for part in get_args(kind)]
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(parts))
    if origin is list:
        return f"({parts[0]})[]" if " | " in parts[0] else f"{parts[0]}[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is dict:
        return f"Record<string, {parts[1]}>"
    if is_model(kind):
        for other in VIEWS:
            if other != view and kind.__module__ == f"engine.views.{other}.view":
                return f'import("../{other}/view.js").{kind.__name__}'
        if kind not in models:
            models.append(kind)
        return kind.__name__
    return PLAIN[kind]


if __name__ == "__main__":
    for view in VIEWS:
        path_of(view).write_text(declared(view), "utf-8")

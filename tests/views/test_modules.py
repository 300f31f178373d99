"""Packing the browser's code into one module."""

import re

from whichnewer.engine.views import modules


def test_a_packed_module_waits_only_inside_its_function():
    """Safari cannot import a module with a top-level await twice at once."""
    own_code = modules.script("workbench/panel.js").splitlines()[2:]
    waiting = [line for line in own_code if "await" in line]
    assert waiting
    assert all(re.search(r"async \(\w*\) =>.*await", line) for line in waiting)

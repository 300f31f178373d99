import pytest

from .declarations import VIEWS, declared, path_of


@pytest.mark.parametrize("view", VIEWS)
def test_the_browser_declares_a_view_as_python_has_it(view):
    assert path_of(view).read_text("utf-8") == declared(view)

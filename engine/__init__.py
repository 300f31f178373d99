"""This package is Which Is Newer? as a library.

>>> from whichnewer import engine
>>> run = engine.load_run()
>>> run.date(["We fine-tune a large language model."])  # an invented text
"""

import lazy_loader

# The names are in __init__.pyi. Each is imported on first use, so that starting the app does not
# wait for scikit-learn.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

"""A formally checked calculator for the bounds of statistical learning theory.

The public names are in `__init__.pyi`. Each loads on first use, so that importing the package
costs nothing.
"""

import lazy_loader

from symbounds.core.moved import answer_to_former_modules as _answer_to_former_modules

_answer_to_former_modules()
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

"""Hypothesis classes, complexity measured on data, and experiments that test bounds."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

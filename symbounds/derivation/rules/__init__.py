"""The rules. Each takes steps and gives a step, or refuses with the reason.

They load on first use, since they need the prover and a plain evaluation does not.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

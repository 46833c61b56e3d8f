"""The only code that can make a `Theorem`. It knows logic and arithmetic, and no learning theory.

`theorem.py` has the rules. `oracle.py` decides the one of them that is not plain logic.
"""

"""The one language of formulas: sorted trees with binders, and their view as SymPy."""

"""From files to the formulas in them."""

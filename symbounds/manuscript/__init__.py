"""From files to formulas to findings."""

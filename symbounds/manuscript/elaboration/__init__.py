"""Give a manuscript's formulas their meaning, and collect the facts in force at each place."""

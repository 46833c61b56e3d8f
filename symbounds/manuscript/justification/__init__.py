"""Search for a proof of one link, from the rules of sums, means and suprema and the text's facts."""

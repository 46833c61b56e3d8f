"""Search for a proof of one link, from the text's facts and the rules for steps."""

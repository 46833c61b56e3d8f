"""When a link has no proof: look for a witness against it, and for the edit that mends it."""

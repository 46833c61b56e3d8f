"""What a theorem about a bound looks like, and how one is read as a `Statement`."""

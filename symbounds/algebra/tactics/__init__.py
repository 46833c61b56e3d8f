"""Ways to reduce "this is not negative" to simpler claims of the same shape."""

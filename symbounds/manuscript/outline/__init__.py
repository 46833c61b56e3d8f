"""A manuscript as a tree of scopes, and what holds at each place in it."""

"""Links that end in `O(...)` or have `\\lesssim`: how each side depends on each variable."""

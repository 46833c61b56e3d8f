import os

# `check` reports an internal error and goes on. Every test, and every program that one starts,
# is to fail on it instead.
os.environ["SYMBOUNDS_DEBUG"] = "1"

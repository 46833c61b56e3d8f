import gc
import os
import shlex
import sys

import pytest

from symbounds.cli import app

# `check` reports an internal error and goes on. Every test, and every program that one starts,
# is to fail on it instead.
os.environ["SYMBOUNDS_DEBUG"] = "1"

# The caches only grow, and the collector would walk them for a fifth of the run.
gc.set_threshold(200_000)


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command line, and gives its status, output and errors."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["symbounds", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            app.run()
        return stop.value.code, *capsys.readouterr()

    return run

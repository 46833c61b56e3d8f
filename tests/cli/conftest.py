import shlex
import sys

import pytest

from symbounds.cli import app


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command line, and gives its status, output and errors."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["symbounds", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            app.run()
        return stop.value.code, *capsys.readouterr()

    return run

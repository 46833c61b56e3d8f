"""Arguments, terminal and JSON output, and exit codes. The only code that prints."""

from symbounds.cli.app import main

__all__ = ["main"]

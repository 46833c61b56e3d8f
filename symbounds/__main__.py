"""`python -m symbounds`."""

from symbounds.cli import main

main()

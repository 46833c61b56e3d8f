"""From the formulas of a manuscript to a verdict on each claim in them."""

from symbounds.manuscript.recognition.manuscripts import recognise

__all__ = ["recognise"]

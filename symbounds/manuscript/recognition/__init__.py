"""From the formulas of a manuscript to a verdict on each claim in them."""

from symbounds.manuscript.recognition.manuscripts import Recogniser

__all__ = ["Recogniser"]

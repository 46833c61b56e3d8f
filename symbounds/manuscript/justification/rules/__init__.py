"""The rules, each of which proposes moves from a goal or estimates for its parts."""

from symbounds.manuscript.justification.rules.proposing import closed_forms, equalities, moves_from

__all__ = ["closed_forms", "equalities", "moves_from"]

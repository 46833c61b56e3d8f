"""A class that is built from others in several steps, as one formula."""

from symbounds.latex.write.spelling import Spelling
from symbounds.statements.concepts import Hypothesis, Use
from symbounds.statements.statement import Statement


def hypothesis_clauses(spelling: Spelling, hypotheses: list[Use[Hypothesis]]) -> list[str]:
    """The words of each hypothesis. A class that only serves to build another gets no name."""
    parts = unnamed_classes(spelling.statement)
    clauses = []
    for use in hypotheses:
        if use.families and use.families[0] in parts:
            continue
        is_built = use.concept.formula and any(family in parts for family in use.families)
        clauses.append(_built(spelling, use, parts) if is_built else spelling.text(use))
    return clauses


def construction(spelling: Spelling, use: Use[Hypothesis]) -> str:
    """One hypothesis, in the same symbols as the formula that it is part of."""
    return _built(spelling, use, {}) if use.concept.formula else spelling.text(use)


def unnamed_classes(statement: Statement) -> dict[str, Use[Hypothesis]]:
    """The classes that are made by a formula and used in just one other, and are no more."""
    parts = {}
    for family in statement.families:
        uses = [
            use
            for use in statement.uses
            if family in use.families and not getattr(use.concept, "routine", False)
        ]
        made = [use for use in statement.hypotheses if use in uses and use.concept.formula]
        own = [use for use in made if use.families[0] == family]
        if len(uses) == len(made) == 2 and len(own) == 1:
            parts[family] = own[0]
    return parts


def _built(spelling: Spelling, whole: Use[Hypothesis], parts: dict[str, Use[Hypothesis]]) -> str:
    provisos: list[str] = []
    inside: list[str] = []

    def formula(use: Use[Hypothesis], *, is_operand: bool = False) -> str:
        alike = [each for each in spelling.statement.hypotheses if each.concept == use.concept]
        holes = {"nth": f"_{{{place + 1}}}" if (place := alike.index(use)) else ""}
        if use.concept.where:
            provisos.append(spelling.text(use, use.concept.where, holes))
        for letter, family in zip("GH", use.families[1:], strict=False):
            if family in parts:
                inside.append(family)
                is_enclosed = f"(«{letter}»)" in use.concept.formula
                holes[letter] = formula(parts[family], is_operand=not is_enclosed)
        text = spelling.text(use, use.concept.formula, holes)
        is_loose = is_operand and len(use.families) > 1 and not text.startswith(r"\operatorname")
        return f"({text})" if is_loose else text

    text = f"${spelling.text(whole, '«F»')} = {formula(whole)}$"
    routine = (use for use in spelling.statement.hypotheses if use.concept.routine)
    if any(family in inside for use in routine for family in use.families):
        provisos.append("each class in this formula is non-empty and bounded")
    return text + ", where " * bool(provisos) + ", and ".join(provisos)

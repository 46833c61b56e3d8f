"""What a result rests on, as LaTeX."""

from symbounds.core.caveats import Caveated
from symbounds.latex.write.names_and_numbers import text_latex


def caveat_marks(result: Caveated) -> list[str]:
    """Remarks to set after a formula."""
    kinds = (("not proved:", result.unproved), ("assuming the lemma", result.rests_on))
    return [
        rf"\quad \text{{({words} {text_latex(name)})}}" for words, names in kinds for name in names
    ]


def caveat_comments(result: Caveated) -> str:
    """Comment lines to set before an environment."""
    return "".join(f"% {caveat}\n" for caveat in result.caveats)

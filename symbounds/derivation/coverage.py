"""What Coq has proved of a bound."""

from symbounds.derivation.steps import Step


def is_proved(step: Step) -> bool:
    """Whether Coq has accepted this very statement."""
    return False


def coverage(step: Step) -> list[str]:
    """In sentences."""
    return ["Not proved."]

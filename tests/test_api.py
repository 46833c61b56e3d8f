import inspect
import re
from pathlib import Path

import pytest

import symbounds as sb

REFERENCE = (Path(__file__).parents[1] / "docs/api.md").read_text("utf-8")


def signature(function):
    """As the reference writes it: without types, and with `...` for a function as a default."""
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    text = re.sub(r"<function .*?>", "...", str(inspect.Signature(parameters)))
    return function.__name__ + text.replace("'", '"')


@pytest.mark.parametrize("name", sb.__all__)
def test_each_public_name_loads_and_is_documented(name):
    public = getattr(sb, name)
    assert f"`{signature(public) if inspect.isfunction(public) else name}`" in REFERENCE


def test_each_method_of_a_bound_is_a_rule_or_has_its_signature():
    methods = dict(inspect.getmembers(sb.Bound, inspect.isfunction))
    names = methods.keys() - {*sb.Bound.rule_names(), "rule_names", "typed_as"}
    signatures = [signature(methods[name]) for name in names if name[0] != "_"]
    assert signatures and [text for text in signatures if f"`{text}`" not in REFERENCE] == []


def test_there_is_no_other_name():
    with pytest.raises(AttributeError, match="theorems"):
        sb.theorems  # noqa: B018

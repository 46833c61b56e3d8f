from pathlib import Path

import pytest

import symbounds as sb

REFERENCE = (Path(__file__).parents[1] / "docs/api.md").read_text("utf-8")


@pytest.mark.parametrize("name", sb.__all__)
def test_each_public_name_loads_and_is_documented(name):
    assert getattr(sb, name) is not None
    assert f"`{name}`" in REFERENCE


def test_there_is_no_other_name():
    with pytest.raises(AttributeError, match="theorems"):
        sb.theorems  # noqa: B018

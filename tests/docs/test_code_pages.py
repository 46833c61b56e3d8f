"""What the manual says of the source is so: its paths, its layers, and the code that it quotes."""

import re
import tomllib
from pathlib import Path
from textwrap import dedent

import pytest

from symbounds.kernel.theorem import RULES

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / f"docs/{name}.md").read_text("utf-8")


def first_column(name, heading):
    section = page(name).partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return [re.findall(r"`(\w+)`", cell) for cell in re.findall(r"^\| (`.*?) \|", section, re.M)]


@pytest.mark.parametrize("name", ["architecture", "contributing", "prover", "simulate", "trust"])
def test_cited_paths_exist(name):
    cited = re.findall(r"`(\w+/[\w/*]*(?:\.(?:py|v|json))?)`", page(name))
    paths = [path for path in cited if re.search(r"/$|\.", path)]
    folders = (ROOT, ROOT / "symbounds", ROOT / "proofs")
    assert paths
    assert [path for path in paths if not any(any(f.glob(path)) for f in folders)] == []


def test_the_layers_are_those_that_are_enforced():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    (layers,) = (each["layers"] for each in contracts["contracts"] if each["type"] == "layers")
    assert first_column("architecture", "Layers") == [layer.split(" | ") for layer in layers]


def test_the_rules_are_those_of_the_kernel():
    listed = [rule for row in first_column("architecture", "The kernel") for rule in row]
    assert sorted(listed) == sorted(rule.__name__ for rule in RULES)


def test_quoted_code_is_in_the_catalogue():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "symbounds/catalog").rglob("*.py"))
    quoted = re.findall(r"^ *```python\n(.*?)^ *```$", page("contributing"), re.M | re.S)
    assert quoted
    assert [code for code in map(dedent, quoted) if code not in source] == []

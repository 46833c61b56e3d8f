"""The page on the proof library cites only files, names and statements that the library has."""

import re
from fnmatch import fnmatch
from pathlib import Path

from symbounds.coq.library import installed_library

PAGE = (Path(__file__).parents[2] / "docs/proofs.md").read_text("utf-8")
MODULES = installed_library().modules
SOURCE = " ".join(word for module in MODULES.values() for word in module.source.split())


def test_cited_files_exist():
    cited = re.findall(r"`([\w*]+)\.v`", PAGE)
    assert cited
    assert [name for name in cited if not any(fnmatch(module, name) for module in MODULES)] == []


def test_each_folder_is_described():
    described = re.findall(r"^\| `(\w+)/` \|", PAGE, re.M)
    assert set(described) == {module.folder for module in MODULES.values()}


def test_cited_names_are_declared():
    cited = set(re.findall(r"`([A-Za-z]+_\w+)`", PAGE))
    assert cited
    assert cited - set(re.findall(r"(?:Theorem|Lemma|Example|Definition) (\w+)", SOURCE)) == set()


def test_quoted_statement_is_the_proved_one():
    (quoted,) = re.findall(r"^```coq\n(.*?)^```$", PAGE, re.M | re.S)
    assert f"{' '.join(quoted.split())}. Proof." in SOURCE

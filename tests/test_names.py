"""One name stands for one thing in the whole package."""

import ast
from collections import Counter
from pathlib import Path

import symbounds

PACKAGE = Path(symbounds.__file__).parent
SOURCES = [path for path in PACKAGE.rglob("*.py") if not path.name.startswith("__")]


def repeated(names):
    return {name for name, count in Counter(names).items() if count > 1}


def test_no_two_modules_share_a_name():
    # A command's module is named for the command.
    assert not repeated(path.name for path in SOURCES if path.parent.name != "commands")


def test_no_two_public_classes_share_a_name():
    trees = (ast.parse(p.read_text("utf-8")) for p in SOURCES if p.name != "old_pickles.py")
    classes = (node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert not repeated(node.name for node in classes if node.name[0] != "_")

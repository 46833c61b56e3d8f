"""The page on what is trusted counts its lines truly, and lists the definitions to read."""

import re
from pathlib import Path

import pytest

from symbounds.catalog import ENTRIES
from symbounds.coq.coq_text import statement_text
from symbounds.coq.library import installed_library

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/trust.md").read_text("utf-8")
ROUNDING = 0.05


def rows(heading):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    _, *body = (row.split(" | ") for row in re.findall(r"^\| (.*) \|$", section, re.M))
    return {name: (cells[-2], int(cells[-1].replace(",", ""))) for name, *cells in body}


PARTS, RESULTS = rows("The parts"), rows("By result")


def files_of(part):
    folder, *names = re.findall(r"`([^`]+)`", PARTS[part][0])
    for name in names:
        found = list((ROOT / folder).glob(f"{name}**/*.py" if name.endswith("/") else name))
        assert found, f"{folder}{name} does not exist"
        yield from found


def lines_of(parts):
    files = {path for part in parts for path in files_of(part)}
    return sum(path.read_bytes().count(b"\n") for path in files)


@pytest.mark.parametrize("part", PARTS)
def test_lines_of_a_part(part):
    assert PARTS[part][1] == pytest.approx(lines_of([part]), rel=ROUNDING)


@pytest.mark.parametrize("result", RESULTS)
def test_lines_of_a_result(result):
    parts, stated = RESULTS[result]
    assert stated == pytest.approx(lines_of(parts.split(", ")), rel=ROUNDING)


def test_the_listed_definitions_have_every_word_of_the_catalogue():
    def defined_in(sources):
        return set(re.findall(r"^(?:Definition|Fixpoint|Record|Inductive) (\w+)", sources, re.M))

    library = defined_in("\n".join(m.source for m in installed_library().modules.values()))
    listed = defined_in("\n".join(path.read_text("utf-8") for path in files_of("Definitions")))
    citations = (entry.citation for entry in ENTRIES.values())
    text = " ".join(statement_text(each.hypotheses, each.conclusion) for each in citations)
    used = set(re.findall(r"\w+", text)) & library
    assert used and used <= listed

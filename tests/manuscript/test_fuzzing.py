import json

import pytest

import symbounds as sb
from symbounds.manuscript.reports.data import as_data
from symbounds.manuscript.reports.github import github_lines
from symbounds.manuscript.reports.terminal import terminal_lines
from tests.manuscript.fuzzing import manuscript


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 200, 50))
def test_any_text_ends_in_findings_with_a_place(first):
    verdicts = set()
    for text, name in map(manuscript, range(first, first + 50)):
        result = sb.check(text=text, name=name)
        for finding in result.findings:
            assert 0 <= finding.span.start < finding.span.end <= len(text), text
            assert finding.message and not finding.aborted, text
        assert len(json.loads(json.dumps(as_data(result)))["findings"]) == len(result.findings)
        assert all(line.plain.isprintable() for line in terminal_lines(result, verbose=True))
        assert all(line.isprintable() for line in github_lines(result, verbose=True))
        verdicts |= {finding.verdict for finding in result.findings}
    assert {"matches", "skipped"} < verdicts

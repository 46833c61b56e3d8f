import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import symbounds as sb
from symbounds.cli.app import app

PAPER = Path(__file__).parents[2] / "docs" / "examples" / "paper"
# The square root of 2 is 1.41421...
TRUE, FALSE = r"$\sqrt{2} \le 1.42$", r"$\sqrt{2} \le 1.41$"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    (tmp_path / "true.md").write_text(TRUE)
    (tmp_path / "false.tex").write_text(f"\nSo {FALSE}.")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def check(*arguments, stdin=None):
    return CliRunner().invoke(app, ["check", *arguments], input=stdin, catch_exceptions=False)


@pytest.mark.slow
@pytest.mark.parametrize("path", ["paper/main.tex", "paper"])
def test_the_example_paper(folder, path):
    shutil.copytree(PAPER, folder / "paper")
    run = check(path, "--json")
    found = [
        (Path(finding["path"]).name, finding["line"], finding["verdict"])
        for finding in json.loads(run.stdout)["findings"]
        if finding["verdict"] != "skipped"
    ]
    assert run.exit_code == 1
    assert found == [
        ("tools.tex", 6, "matches"),
        ("tools.tex", 12, "matches"),
        ("results.tex", 5, "matches"),
        ("results.tex", 6, "unsupported"),
        ("results.tex", 12, "unsupported"),
        ("results.tex", 17, "weaker"),
        ("results.tex", 19, "false"),
    ]


def test_only_what_needs_attention_is_shown():
    run = check("true.md", "false.tex")
    assert run.exit_code == 1
    assert run.stdout.startswith("false.tex:2:5: false: ")
    assert run.stdout.endswith("Checked 2 claims in 2 files: 1 matches, 1 false.\n")
    assert "true.md" not in run.stdout
    assert "true.md:1:2: matches: " in check("true.md", "--verbose").stdout


def test_strict_fails_when_nothing_is_checked():
    ignored = f"% symbounds: ignore\n{FALSE}"
    assert json.loads(check("-", "--json", stdin=ignored).stdout)["summary"]["skipped"] == 1
    assert check("-", stdin=ignored).exit_code == 0
    assert check("-", "--strict", stdin=ignored).exit_code == 1
    assert check("true.md", "--strict").exit_code == 0


def test_standard_input_may_stand_for_a_chapter(folder):
    (folder / "main.tex").write_text(r"\def\two{2}\begin{document}\input{false}\end{document}")
    unsaved = TRUE.replace("{2}", r"{\two}").encode("utf-16")
    run = check("-", "--stdin-name", "false.tex", "--json", stdin=unsaved)
    (finding,) = json.loads(run.stdout)["findings"]
    assert (finding["path"], finding["verdict"]) == ("false.tex", "matches")


def test_a_file_that_cannot_be_read_does_not_stop_the_others(folder):
    (folder / "image.tex").write_bytes(b"PNG\0")
    run = check("image.tex", "false.tex", "--json")
    assert run.exit_code == 2
    assert json.loads(run.stdout)["summary"]["false"] == 1
    assert run.stderr == "image.tex: error: not checked: it is a binary file, not text\n"


def test_a_missing_include_is_only_a_warning():
    run = check("-", stdin=rf"\input{{absent}} {TRUE}")
    assert run.exit_code == 0
    assert run.stderr == "<stdin>:1:1: warning: cannot find the included file absent\n"


def test_other_formats(folder):
    run = check("false.tex", "--format", "github", "--html", "report.html")
    assert run.stdout.startswith("::error file=false.tex,line=2,col=5,")
    assert "<msqrt>" in (folder / "report.html").read_text(encoding="utf-8")
    assert check("false.tex", "--format", "html").stdout.startswith("<!DOCTYPE html>")


def test_a_report_never_overwrites_a_manuscript(folder):
    with pytest.raises(sb.SymboundsError, match=r"\.html file"):
        check("--html", "true.md", "false.tex")
    assert (folder / "true.md").read_text() == TRUE


@pytest.mark.parametrize(
    ("paths", "cause"),
    [(["absent.tex"], "absent.tex.*no such file"), ([], "give a file"), ([3], "not 3")],
)
def test_python_refuses_when_there_is_nothing_to_read(paths, cause):
    with pytest.raises(sb.SymboundsError, match=cause):
        sb.check(*paths)


GUESSED = r"Then $P(\bar X_n-\mu \ge t) \le e^{-2nt^2}$ and $f(t) \le g(t)$."


def test_a_guess_is_shown_and_counted_and_fails_only_on_request():
    run = check("-", stdin=GUESSED)
    assert run.exit_code == 0 and "= guessed: " in run.stdout
    assert "1 of 2 asserted relations checked; 1 accepted on a guess" in run.stdout
    assert check("-", "--strict", stdin=GUESSED).exit_code == 0
    assert check("-", "--no-guesses", stdin=GUESSED).exit_code == 1
    assert check("true.md", "--no-guesses").exit_code == 0


@pytest.mark.parametrize("form", ["text", "github"])
def test_unchecked_lists_what_is_asserted_without_a_verdict(form):
    text = "Let $t>0$. " + GUESSED
    assert "no theorem that we know" not in check("-", "--format", form, stdin=text).stdout
    listed = check("-", "--format", form, "--unchecked", stdin=text).stdout
    assert listed.count("no theorem that we know") == 1 and "a hypothesis" not in listed


def test_json_has_guesses_uses_and_coverage():
    data = json.loads(check("-", "--json", stdin="Let $X_i\\in[0,1]$.\n" + GUESSED).stdout)
    (accepted,) = (one for one in data["findings"] if one["verdict"] == "matches")
    assert len(accepted["guessed"]) == 1 and [use["line"] for use in accepted["uses"]] == [1]
    assert data["coverage"] == {"asserted": 2, "checked": 1}


UNREPLAYED = r"We have \[ \int_0^1 3u^2\,du = 1. \]"


def test_a_claim_that_is_not_replayed_is_told_from_a_wrong_one():
    result = check("--coq", "-", stdin=UNREPLAYED)
    assert result.exit_code == 3
    assert "matches, but not replayed in Coq" in result.stdout
    assert "there is no lemma for a known integral" in result.stdout
    (finding,) = json.loads(check("--coq", "--json", "-", stdin=UNREPLAYED).stdout)["findings"]
    assert (finding["verdict"], finding["replayed"]) == ("matches", False)
    assert finding["not_replayed"] == "there is no lemma for a known integral"
    assert check("--coq", "-", "false.tex", stdin=UNREPLAYED).exit_code == 1
    assert check("-", stdin=UNREPLAYED).exit_code == 0


@pytest.mark.coq
def test_a_replayed_step_shows_what_coq_accepted():
    text = r"We have \[ \mathbb E[2X + Y] = 2\mathbb E[X] + \mathbb E[Y]. \]"
    result = check("--coq", "--json", "-", stdin=text)
    (finding,) = json.loads(result.stdout)["findings"]
    assert (result.exit_code, finding["replayed"]) == (0, True)
    assert "expectation u_has_mean E ->" in finding["coq_statement"]
    assert "what is averaged or integrated is integrable" in finding["coq_standing"]

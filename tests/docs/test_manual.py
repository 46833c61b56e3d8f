"""Every example in the manual runs, and prints what the manual says."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs/examples"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
NEEDS = {"coq": r"verify|--coq|certificate|publish", "tex": r"pdflatex|publish"}
SCRIPTS = sorted(set(EXAMPLES.rglob("*.py")) - {EXAMPLES / "papers/publishing.py"})


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


def case(path, text):
    tools = [tool for tool, pattern in NEEDS.items() if re.search(pattern, text)]
    return pytest.param(
        path, id=path.name, marks=[getattr(pytest.mark, m) for m in tools or ["slow"]]
    )


def pages_with(language):
    return [case(page, "".join(found)) for page in PAGES if (found := blocks(page, language))]


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """A copy of the examples, reachable both from here and as docs/examples."""
    folder = shutil.copytree(EXAMPLES, tmp_path / "examples")
    shutil.copytree(EXAMPLES, folder / "docs/examples")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return folder


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page, scratch):
    for block in blocks(page, "console"):
        for command, expected in re.findall(
            r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M
        ):
            run = subprocess.run(
                ["bash", "-c", f"exec 2>&1; {command}"], capture_output=True, text=True
            )
            assert "Traceback" not in run.stdout, run.stdout
            assert doctest.OutputChecker().check_output(expected, run.stdout, FLAGS), (
                f"$ {command}\n{run.stdout}"
            )


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_sessions(page, scratch):
    text = "\n".join(blocks(page, "pycon"))
    session = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=FLAGS).run(session)
    assert attempted and not failed


@pytest.mark.parametrize("script", [case(p, p.read_text("utf-8")) for p in SCRIPTS])
def test_scripts(script, scratch):
    copy = scratch / script.relative_to(EXAMPLES)
    run = subprocess.run([sys.executable, copy], capture_output=True, text=True, cwd=copy.parent)
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.ipynb")), ids=lambda path: path.name)
def test_notebooks_show_mathematics(path, scratch):
    notebook = NotebookClient(nbformat.read(path, as_version=4)).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs and all("text/latex" in output["data"] for output in outputs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`|\$[^$]*\$", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert not [target for target in targets if not (page.parent / target).exists()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_a_section_name_a_heading(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\(([\w/]+\.md)?#([\w-]+)\)", page.read_text("utf-8"))
    assert [
        (to, at) for to, at in links if at not in anchors(page.parent / (to or page.name))
    ] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert not [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme]

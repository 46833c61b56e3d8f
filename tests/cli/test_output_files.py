"""No output replaces other work, and each is written whole or not at all."""

import os
import resource
import stat
import subprocess
import sys
from pathlib import Path
from threading import Thread

import pytest

import symbounds as sb

ROOT = Path(__file__).parents[2]
SWEEP = "hoeffding 'hoeffding+two_sided' --over m=10,20 epsilon=0.1"
WRITERS = {
    "out.v": "derive hoeffding --certificate",
    "value.v": "eval hoeffding m=10 epsilon=0.1 --certificate",
    "out.html": "check notes.md --html",
    "out.tex": f"table {SWEEP} -o",
    "captioned.tex": f"table {SWEEP} --caption Tails -o",
    "out.csv": f"table {SWEEP} -o",
    "out.pdf": f"plot {SWEEP} -o",
    "out.svg": f"plot {SWEEP} -o",
    "out.png": f"plot {SWEEP} -o",
}
OTHER_WORK = [
    b"\\documentclass{article}\n\\begin{document}Mine.\\end{document}\n",
    b"\\begin{table}\\begin{tabular}{l}Mine\\end{tabular}\\end{table}\n",
    b"Theorem mine : True. Proof. exact I. Qed.\n",
    b"m,label\n1,0\n2,1\n",
    b"\n0.5\n",
    b"%PDF-1.5\n%\xd0\xd4\xc5\xd8\n/Creator (Matplotlib)",
    b"<!DOCTYPE html><title>My page</title>",
    b"\0\xff" * 100,
]
DERIVE = WRITERS["out.v"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes.md").write_text("Nothing to check.\n")


def program(line, **options):
    command = [sys.executable, "-B", "-m", "symbounds", *line.split()]
    return subprocess.run(command, env={**os.environ, "PYTHONPATH": str(ROOT)}, **options)


@pytest.mark.parametrize(("name", "command"), WRITERS.items())
def test_an_output_replaces_its_own_kind_and_nothing_else(run, name, command):
    file = Path(name)
    file.touch()
    assert run(f"{command} {name}")[0] == 0
    written = file.read_bytes()
    assert run(f"{command} {name}")[0] == 0 and file.read_bytes() == written != b""
    for content in OTHER_WORK:
        file.write_bytes(content)
        status, _, errors = run(f"{command} {name}")
        assert (status, file.read_bytes()) == (2, content) and "not overwritten" in errors
    assert sorted(os.listdir()) == sorted(["notes.md", name])


def test_a_section_that_begins_with_our_table_is_kept(run):
    run(f"table {SWEEP} -o t.tex")
    Path("t.tex").write_text(2 * (Path("t.tex").read_text() + "As the table shows.\n").strip())
    assert run(f"table {SWEEP} -o t.tex")[0] == 2


def test_a_report_that_is_being_checked_is_kept(run):
    run("check notes.md --html out.html")
    assert "is an input" in run("check out.html --html ./out.html")[2]


def test_a_figure_is_not_saved_over_a_paper():
    Path("paper.pdf").write_bytes(OTHER_WORK[5])
    with pytest.raises(sb.InputError, match="not overwritten"):
        sb.plot_bounds("hoeffding", over="m=1,2", epsilon=1).save("paper.pdf")


def test_links_are_followed_and_permissions_kept(run):
    Path("link.v").symlink_to("real.v")
    assert run(f"{DERIVE} link.v")[0] == 0
    Path("real.v").chmod(0o640)
    assert run("derive vc --certificate link.v")[0] == 0
    assert Path("link.v").is_symlink() and "[vc]" in Path("real.v").read_text()
    assert stat.S_IMODE(Path("real.v").stat().st_mode) == 0o640
    os.link("real.v", "twin.v")
    assert run(f"{DERIVE} twin.v")[0] == 0 and "[vc]" not in Path("real.v").read_text()
    Path("real.v").chmod(0o444)
    assert "read-only" in run(f"{DERIVE} link.v")[2]
    Path("trap.v").symlink_to("notes.md")
    assert "not overwritten" in run(f"{DERIVE} trap.v")[2]


@pytest.mark.parametrize("path", [".", "missing/out.v", "notes.md/out.v", "loop.v", "/dev/full"])
def test_a_place_that_cannot_be_written_is_refused(run, path):
    Path("loop.v").symlink_to("loop.v")
    status, _, errors = run(f"{DERIVE} {path}")
    assert status == 2 and f"cannot write {path}" in errors


def test_a_named_pipe_stays_one(run):
    os.mkfifo("pipe")
    received = []
    reader = Thread(target=lambda: received.append(Path("pipe").read_text()), daemon=True)
    reader.start()
    assert run(f"{DERIVE} pipe")[0] == 0
    reader.join()
    assert "Theorem derived" in received[0] and Path("pipe").is_fifo()


def test_standard_output_is_written_where_it_stands():
    Path("log").write_text("Earlier.\n")
    with open("log", "a") as log:
        program(f"{DERIVE} /dev/stdout", stdout=log, check=True)
    text = Path("log").read_text()
    assert text.startswith("Earlier.\n(** symbounds") and "Assuming:" in text


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_disk_that_fills_up_leaves_the_old_file(is_linked):
    old = "(** symbounds certificate, format 1. Theorems: old. *)\n"
    Path("out.v").write_text(old)
    if is_linked:
        os.link("out.v", "twin.v")
    before = os.listdir()
    limited = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))}
    result = program(f"{DERIVE} out.v", capture_output=True, text=True, **limited)
    assert result.returncode == 2 and "cannot write out.v" in result.stderr
    assert Path("out.v").read_text() == old and sorted(os.listdir()) == sorted(before)

import json
import math
import os
import pty
import signal
import subprocess
import sys

import pytest

from symbounds.cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["symbounds", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def square(tmp_path):
    path = tmp_path / "square.csv"
    path.write_text("x;y;kind\n0;0;a\n0;1;b\n1;0;b\n1;1;a\n")
    return path


def test_rademacher_gives_an_enclosure_and_tells_what_it_set_aside(run, square):
    status, out, _ = run("rademacher", square, "Lambda=2", "--label=kind", "--draws=all", "--json")
    found = json.loads(out)
    truth = 2 * (math.sqrt(8) + 2 + 2 + 0) / 4 / 4
    assert (status, found["m"], found["n"]) == (0, 4, 2)
    assert found["lower"] <= truth + 1e-15 and truth <= found["upper"] <= found["lower"] + 1e-8
    assert "the labels are column 3 (kind)" in found["notes"]


def test_rademacher_counts_dichotomies(run, square):
    out = run("rademacher", square, "--class=halfspaces", "--label=3", "--vc")[1]
    assert "dichotomies     14" in out
    assert "3 on these points" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], 'line 2, column 3 (kind) is the text "a"'),
        (["--class=lineer"], "did you mean linear"),
        (["--class=rbf", "gama=2"], "did you mean gamma"),
        (["--label=3", "--draws=many"], "draws"),
        (["--label=3", "--class=precomputed"], "must be square"),
    ],
)
def test_rademacher_refuses_with_one_message(run, square, arguments, message):
    status, out, err = run("rademacher", square, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_simulate_exits_with_one_only_on_a_refutation(run):
    quick = ["m=1", "epsilon=1/2", "--search=2", "--trials=50"]
    status, out, _ = run("simulate", "hoeffding", *quick, "--claim=exp(-4*m*epsilon^2)", "--json")
    assert (status, json.loads(out)["refuted"]) == (1, True)
    assert json.loads(out)["counterexample"]["values"]["epsilon"] == "1/2"
    status, out, _ = run("simulate", "hoeffding", *quick)
    assert (status, out.splitlines()[3].split()[2:5]) == (0, ["0.5", "0.6065", "0.1065"])
    assert run("simulate", "hoeffding", "seed=1")[0] == 2


@pytest.mark.slow
def test_a_long_run_shows_progress_and_stops_cleanly(square):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from symbounds.cli import main; main()", "rademacher"]
    with subprocess.Popen(
        [*command, square, "--label=3", "--draws=10^9"],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        shown = b""
        while b"Fitting signs" not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stdout.read()) == (130, b"")
    assert b"Traceback" not in os.read(ours, 2**16)
    os.close(ours)

"""A full disk, a closed pipe and Ctrl-C each end a command with its status and no traceback."""

import os
import subprocess
import sys

import numpy as np
import pytest

BUFFERED = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
LINES = ["--help", "--version", "eval --help", "list --rules"]


def program(line, **streams):
    command = [sys.executable, "-m", "symbounds", *line.split()]
    return subprocess.run(command, text=True, env=BUFFERED, **streams)


def after(setup, line):
    """Runs the command in a Python that has been prepared to be interrupted."""
    code = (
        f"import contextlib, os, signal, sys, time\n{setup}\nfrom symbounds.cli import main\nmain()"
    )
    result = subprocess.run([sys.executable, "-c", code, *line], capture_output=True, text=True)
    return result.returncode, result.stdout, result.stderr.strip()


@pytest.mark.parametrize("line", LINES)
def test_a_full_disk(line):
    with open("/dev/full", "w") as full:
        result = program(line, stdout=full, stderr=subprocess.PIPE)
    message = "symbounds: cannot write the output: No space left on device\n"
    assert (result.returncode, result.stderr) == (2, message)


@pytest.mark.parametrize("line", [*LINES, "derive vc --certificate /dev/stdout"])
def test_a_closed_pipe(line):
    reading, writing = os.pipe()
    os.close(reading)
    result = program(line, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.parametrize("line", ["", "nonsense", "show nonsense"])
def test_a_refusal_that_cannot_be_printed_keeps_its_status(line):
    with open("/dev/full", "w") as full:
        assert program(line, stderr=full).returncode == 2


@pytest.mark.parametrize("module", ["click", "sympy"])
@pytest.mark.parametrize(
    "strike",
    [
        "stop()",
        "type('Owner', (), {'field': type('Field', (), {'__set_name__': stop})()})",
        "type('Litter', (), {'__del__': stop})()",
        "with contextlib.suppress(BaseException): stop()\n        time.sleep(60); os._exit(1)",
    ],
    ids=["plainly", "wrapped in another error", "in a finaliser", "swallowed"],
)
def test_ctrl_c_during_an_import(module, strike):
    setup = f"""
signal.signal(signal.SIGINT, signal.default_int_handler)
def stop(*_):
    signal.raise_signal(signal.SIGINT)
def watch(event, details):
    if event == "import" and details[0] == "{module}":
        {strike}
sys.addaudithook(watch)"""
    assert after(setup, ["list"]) == (130, "", "")


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fit", "decision_function"])
def test_ctrl_c_does_not_wait_for_a_solver(tmp_path, method):
    # Like libsvm, this solver takes no notice of the signal. It never ends.
    setup = f"""
import threading, sklearn.svm
signal.signal(signal.SIGINT, signal.default_int_handler)
def solver(*_):
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    if not threading.Event().wait(60):
        os._exit(1)
sklearn.svm.SVC.{method} = solver"""
    np.savetxt(data := tmp_path / "data.csv", [[0, 0], [1, 1], [2, 0]], delimiter=",")
    assert after(setup, ["report", data, "--kernel", "rbf"]) == (130, "", "")

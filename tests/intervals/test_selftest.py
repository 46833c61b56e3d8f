import subprocess
import sys

import gmpy2
import pytest

import symbounds as sb
from symbounds.intervals.selftest import require_directed_rounding


@pytest.mark.parametrize("operation", ["div", "add", "sub", "mul", "pow", "sqrt", "exp", "log"])
def test_a_build_in_which_one_operation_ignores_the_direction_is_refused(monkeypatch, operation):
    real = gmpy2.context

    class Faulty:
        def __init__(self, **settings):
            self.directed, self.nearest = real(**settings), real(precision=settings["precision"])

        def __getattr__(self, name):
            return getattr(self.nearest if name == operation else self.directed, name)

    monkeypatch.setattr(gmpy2, "context", lambda **given: Faulty(**given) if given else real())
    with pytest.raises(sb.MissingToolError, match=f"its {operation} does not round"):
        require_directed_rounding()


def test_a_command_gives_no_number_with_such_a_build():
    code = "import gmpy2; gmpy2.RoundUp = gmpy2.RoundToNearest; import symbounds.__main__"
    command = [sys.executable, "-c", code, "eval", "hoeffding", "m=10", "epsilon=0.1"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert "gmpy2>=2.3.2" in result.stderr and result.stderr.count("\n") == 1


def test_an_old_version_is_refused(monkeypatch):
    monkeypatch.setattr(gmpy2, "version", lambda: "2.3.1")
    with pytest.raises(sb.MissingToolError, match="too old"):
        require_directed_rounding()

import json
import subprocess
import sys
from decimal import Context, Decimal

import pytest

from symbounds.coq.safety import objections

VALUES = ["emp_risk=0.05", "m=50000", "d=10", "delta=0.05"]


@pytest.fixture
def run(tmp_path):
    def run(*words, **options):
        command = [sys.executable, "-m", "symbounds", *words]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, **options)

    return run


@pytest.mark.slow
def test_without_coq_a_certificate_is_written_and_verify_says_how_to_install_it(run, tmp_path):
    written = run("derive", "hoeffding+two_sided", "m=9", "--certificate", "F.v", env={"PATH": ""})
    assert written.returncode == 0 and not list(objections((tmp_path / "F.v").read_text()))
    for words in (["verify", "--json"], ["verify", "F.v"]):
        refused = run(*words, env={"PATH": ""})
        assert (refused.returncode, refused.stdout) == (2, "")
        assert "apt install coq" in refused.stderr and refused.stderr.count("\n") == 1


@pytest.mark.coq
def test_a_certificate_is_accepted_and_with_a_digit_lowered_rejected(run, tmp_path):
    file = tmp_path / "my bound (2).v"
    written = run("eval", "binary+vc_rademacher", *VALUES, "--certificate", file, "--json")
    upper = json.loads(written.stdout)["upper"]
    accepted = run("verify", file, "--json")
    theorems = {theorem["name"]: theorem for theorem in json.loads(accepted.stdout)["theorems"]}
    assert accepted.returncode == 0 and all(theorem["proved"] for theorem in theorems.values())
    assert "machine_arithmetic" in set(theorems["instance"]["axioms"]) - set(
        theorems["derived"]["axioms"]
    )
    assert upper.rstrip("0") in theorems["instance"]["statement"]
    file.write_text(
        file.read_text().replace(upper, str(Context(prec=15).next_minus(Decimal(upper))))
    )
    rejected = run("verify", file)
    assert rejected.returncode == 1 and "enclosure is not certified" in rejected.stdout
    assert list(tmp_path.iterdir()) == [file]

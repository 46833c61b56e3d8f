import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.slow
def test_the_wheel_works_outside_the_checkout(tmp_path):
    def run(*command, **options):
        options |= {"check": True, "capture_output": True, "text": True, "cwd": tmp_path}
        return subprocess.run([sys.executable, *command], **options).stdout

    site = tmp_path / "site"
    run("-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", site, ROOT)
    assert (site / "symbounds/py.typed").exists()
    stubs = [stub.relative_to(ROOT) for stub in (ROOT / "symbounds").rglob("*.pyi")]
    assert stubs and all((site / stub).exists() for stub in stubs)
    assert (site / "symbounds/proofs/definitions/Definitions.v").exists()
    # Without `site`, Python ignores the editable install and sees only the copy.
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    listing = run("-S", "-m", "symbounds", "list", "--json", env={"PYTHONPATH": path})
    assert all(entry["proved"] for entry in json.loads(listing))

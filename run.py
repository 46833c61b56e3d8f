#!/usr/bin/env python3
"""Run symbounds from a checkout, with nothing installed but Python.

    python3 run.py check docs/examples/paper     any symbounds command
    python3 run.py test [--quick] [PYTEST ARGS]  the tests; --quick is the Python-only subset
    python3 run.py lowest [PYTEST ARGS]          the quick tests on the lowest declared versions
    python3 run.py lint                          ruff, mypy and import-linter
    python3 run.py benchmark [TOPIC...]          every ratio beside its baseline

What each needs goes into .venv beside this file, or into .venv-lowest. The full tests also install
Coq and TeX from Debian if they are missing.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
LOWEST = ROOT / ".venv-lowest"
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
QUICK = "not coq and not tex and not slow"
EXTRAS = {"plot": "plots", "report": "models,plots", "server": "server"}
DEBIAN_PACKAGES = (
    "coq",
    "libcoq-interval",
    "libcoq-mathcomp-analysis",
    "texlive-latex-base",
    "texlive-latex-recommended",
)


def call(*command: str | Path, folder: Path | None = ROOT, within: Path = ENVIRONMENT) -> None:
    """Run a program, and stop with its status if it fails."""
    path = os.pathsep.join([str(within / PROGRAMS), os.environ.get("PATH", "")])
    environment = {**os.environ, "PATH": path}
    program = shutil.which(command[0], path=path) or sys.exit(f"run.py: {command[0]} is missing")
    if status := subprocess.call([program, *command[1:]], cwd=folder, env=environment):
        sys.exit(status)


def install(extras: str = "", *pins: str, within: Path = ENVIRONMENT) -> None:
    """Install the checkout, unless this version of its requirements already is."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + f"{extras} {ROOT}".encode()
    stamp = within / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing into {within} ...", file=sys.stderr)
    if not shutil.which("pip", path=within / PROGRAMS):
        create_environment(within)
    quietly = ("-qq", "--disable-pip-version-check")
    checkout = f".[{extras}]" if extras else "."
    python = within / PROGRAMS / "python"
    call(python, "-m", "pip", "install", *quietly, "-e", checkout, *pins, within=within)
    stamp.touch()


def create_environment(folder: Path) -> None:
    """Debian ships Python without the part that puts pip into an environment."""
    if subprocess.call([sys.executable, "-c", "import ensurepip"], stderr=subprocess.DEVNULL):
        install_from_debian("python3-venv")
    venv.create(folder, with_pip=True)


def install_from_debian(*packages: str) -> None:
    if not shutil.which("apt-get"):
        sys.exit(f"run.py: please install your system's equivalent of {', '.join(packages)}")
    apt = ["sudo"] * (os.geteuid() != 0) + [
        "env",
        "DEBIAN_FRONTEND=noninteractive",
        "apt-get",
        "-qq",
    ]
    call(*apt, "update")
    call(*apt, "install", "--yes", "--no-install-recommends", *packages)


def has_coq_and_tex() -> bool:
    if not all(map(shutil.which, ("coqc", "coqchk", "pdflatex", "kpsewhich"))):
        return False
    coq = Path(subprocess.check_output(["coqc", "-where"], text=True).strip()) / "user-contrib"
    has_styles = subprocess.call(["kpsewhich", "booktabs.sty"], stdout=subprocess.DEVNULL) == 0
    return has_styles and (coq / "Interval").is_dir() and (coq / "mathcomp/analysis").is_dir()


def test(arguments: list[str]) -> None:
    install("dev")
    if "--quick" in arguments:
        arguments = ["-m", QUICK, *(word for word in arguments if word != "--quick")]
    elif not has_coq_and_tex():
        install_from_debian(*DEBIAN_PACKAGES)
    pytest(*arguments)


def pytest(*arguments: str, within: Path = ENVIRONMENT) -> None:
    # Tests start the program hundreds of times, and Python may have been told to keep no bytecode.
    call("python", "-m", "compileall", "-q", "symbounds", within=within)
    call("pytest", "-q", "-n", "auto", "--dist", "worksteal", *arguments, within=within)


def lowest(arguments: list[str]) -> None:
    # The linters have floors of their own, which are higher.
    install("test", *lowest_versions(), within=LOWEST)
    pytest("-m", QUICK, *arguments, within=LOWEST)


def lowest_versions() -> list[str]:
    """Each requirement of the package and its users' extras, pinned to its floor."""
    import tomllib  # An older Python lacks it, and must get as far as being told so.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    for_users = (extras[name] for name in extras.keys() - {"benchmarks", "dev", "test"})
    pins = []
    for requirement in sorted(set(project["dependencies"]).union(*for_users)):
        floor = re.match(r"([\w.-]+)>=([\w.]+)", requirement)
        if not floor:
            sys.exit(f"run.py: {requirement} in pyproject.toml declares no lowest version")
        pins.append(f"{floor[1]}=={floor[2]}")
    return pins


def lint(arguments: list[str]) -> None:
    install("dev")
    call("ruff", "check", *arguments, ".")
    call("ruff", "format", "--check", ".")
    call("mypy", "--strict", "symbounds")
    call("lint-imports")


def benchmark(arguments: list[str]) -> None:
    install("benchmarks")
    call("python", "-m", "benchmarks", *arguments)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("run.py: symbounds needs Python 3.11 or later")
    tasks = {"test": test, "lowest": lowest, "lint": lint, "benchmark": benchmark}
    if not arguments:
        sys.exit(__doc__)
    if arguments[0] in tasks:
        return tasks[arguments[0]](arguments[1:])
    install(EXTRAS.get(arguments[0], ""))
    return call("symbounds", *arguments, folder=None)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)

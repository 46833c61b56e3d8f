"""Ask Coq what compiled modules declare, and what that rests on."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from symbounds.coq import toolchain
from symbounds.coq.axioms import read_assumptions
from symbounds.coq.build import JOBS, Build
from symbounds.coq.library import LOGICAL_NAME
from symbounds.core.errors import SymboundsError

_CONSTANT = re.compile(r"^(\S+):(.*(?:\n[ \t].*)*)", re.MULTILINE)
_SUMMARY_PART = re.compile(r"^\* ([^:\n]+):(.*(?:\n    .*)*)", re.MULTILINE)


def ask(
    load_path: Sequence[str],
    preamble: str,
    questions: Sequence[str],
    seconds: float = toolchain.DEFAULT_SECONDS,
) -> list[str]:
    """Coq's answer to each question. Each has its own file, so none can pose as another."""
    redirected = (f'Redirect "answer{n}" {question}' for n, question in enumerate(questions))
    script = "\n".join(
        [preamble, "Set Printing Width 1000.", "Set Printing Depth 10000.", *redirected]
    )
    with toolchain.scratch_folder() as scratch:
        (scratch / "Questions.v").write_text(script, "utf-8")
        arguments = [*toolchain.SAFE_FLAGS, *load_path, "Questions.v"]
        run = toolchain.run("coqc", arguments, folder=scratch, seconds=seconds)
        if not run.succeeded:
            raise SymboundsError(f"Coq could not inspect what it compiled: {run.output.strip()}")
        return [_answer(scratch, number) for number in range(len(questions))]


def _answer(folder: Path, number: int) -> str:
    return (folder / f"answer{number}.out").read_text("utf-8")


def assumptions(
    built: Build,
    modules: Sequence[str],
    groups: Sequence[Sequence[str]],
    seconds: float = toolchain.DEFAULT_SECONDS,
) -> list[tuple[str, ...]]:
    """The axioms on which each group of constants rests. The modules are loaded, and not opened."""

    def walk(share: Sequence[Sequence[str]]) -> list[str]:
        mentions = ("".join(f"let _ := @{name} in " for name in group) for group in share)
        bundles = [f"Definition group{n} := {body}tt." for n, body in enumerate(mentions)]
        preamble = "\n".join([f"Require {' '.join(modules)}.", *bundles])
        questions = [f"Print Assumptions group{n}." for n in range(len(share))]
        return ask(built.load_path, preamble, questions, seconds)

    jobs = min(JOBS, len(groups))
    with ThreadPoolExecutor(jobs) as pool:
        answers = list(pool.map(walk, (groups[job::jobs] for job in range(jobs))))
    return [read_assumptions(answers[n % jobs][n // jobs]) for n in range(len(groups))]


def constants(built: Build, preamble: str, module: str) -> dict[str, str]:
    """Every constant that a module declares, hidden ones too, with its type."""
    (listing,) = ask(
        built.load_path, f"{preamble}\nRequire {module}.", [f"Print Namespace {module}."]
    )
    _, _, entries = listing.strip().partition("\n")
    types = {name: " ".join(type_.split()) for name, type_ in _CONSTANT.findall(entries)}
    return {
        name: type_[1:-1] if type_.startswith("(") and type_.endswith(")") else type_
        for name, type_ in types.items()
    }


def proofs_among(
    built: Build, module: str, names: Sequence[str], seconds: float = toolchain.DEFAULT_SECONDS
) -> list[str]:
    """Those of a module's constants whose type is a proposition, and not, say, `nat` or `Prop`."""
    questions = [
        f"Eval hnf in ltac:(let claim := type of (@{module}.{name}) in"
        " let kind := type of claim in exact kind)."
        for name in names
    ]
    sorts = ask(built.load_path, f"Require {module}.", questions, seconds)
    pairs = zip(names, sorts, strict=True)
    return [name for name, sort in pairs if sort.split()[:3] == ["=", "Prop", ":"]]


def recheck(built: Build) -> list[str]:
    """What coqchk, a separate checker of compiled files, objects to in these modules."""
    modules = [word for name in built.folders for word in ("-norec", f"{LOGICAL_NAME}.{name}")]
    run = toolchain.run("coqchk", ["-silent", "-o", *built.load_path, *modules])
    summary = {title: names.split() for title, names in _SUMMARY_PART.findall(run.output)}
    if not run.succeeded or "Axioms" not in summary:
        return [f"coqchk rejects the library: {run.output.strip()[-500:]}"]
    ours = ((title, name) for title, names in summary.items() for name in names)
    return [
        f"coqchk lists {n} under '{title}'" for title, n in ours if n.startswith(f"{LOGICAL_NAME}.")
    ]

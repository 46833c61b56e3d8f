"""Derive a bound for a new class, write it into a note, compile the note and check it."""

import subprocess
from pathlib import Path

import symbounds as sb

HERE = Path(__file__).parent
VALUES = {
    "emp_risk": "0.03",
    "r": 1,
    "Lambda": 5,
    "r_2": 1,
    "Lambda_2": 2,
    "n": 10_000,
    "rho": "1/2",
    "delta": "0.05",
}

bound = sb.theorem("margin+sum_of_classes+linear_rademacher+l1_rademacher")
size = bound.solve("m", target="0.1", **VALUES)
table = sb.table({"Bound": bound}, over="m=10^4..10^8", points=5, **VALUES)

(HERE / "theorem.tex").write_text(bound.latex(theorem=True))
(HERE / "proof.tex").write_text(bound.proof_latex())
(HERE / "size.tex").write_text(f"$m = {size.text}$\n")
(HERE / "table.tex").write_text(table.latex())
sb.plot_terms({"Total": bound}, over="m=10^4..10^8", **VALUES).save(HERE / "terms.pdf")

for _ in range(2):  # The second run resolves the references.
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "note.tex"]
    subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.DEVNULL)

result = sb.check(HERE / "note.tex")
print(dict(result.summary))
assert result.passed(strict=True)

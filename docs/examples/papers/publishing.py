"""What each worked paper does last: write its parts, compile it, verify it and check it."""

import subprocess
from pathlib import Path

import symbounds as sb


def publish(paper: str, theorems: dict[str, sb.Bound], **parts: str) -> None:
    """`theorems` go by their titles. `parts` are other pieces of LaTeX, by their file's name."""
    for number, (title, bound) in enumerate(theorems.items(), 1):
        theorem = bound.latex(theorem=True, title=title, label=f"thm:{number}")
        proof = f"\\begin{{proof}}\n{bound.proof_latex()}\n\\end{{proof}}"
        Path(f"{paper}-theorem-{number}.tex").write_text(f"{theorem}\n{proof}\n")
        certificate = Path(f"{paper}_{number}.v")
        certificate.write_text(bound.certificate().text)
        assert sb.verify_file(certificate).accepted
    for name, text in parts.items():
        Path(f"{paper}-{name}.tex").write_text(text)
    for _ in range(2):  # The second run resolves the references.
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", f"{paper}.tex"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    result = sb.check(f"{paper}.tex")
    print(dict(result.summary))
    asserted = [finding for finding in result.findings if finding.asserted]
    assert result.passed() and all(finding.is_checked for finding in asserted)

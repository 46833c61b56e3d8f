"""Writing to the terminal and to files."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from symbounds.core.caveats import Caveated
from symbounds.core.writing import FileKind

if TYPE_CHECKING:
    from symbounds.derivation.certificate.export import Certificate

CERTIFICATE = FileKind("a certificate", re.compile(rb"\W*symbounds certificate, format").match)
HTML_REPORT = FileKind(
    "a report of symbounds check",
    re.compile(rb"<!DOCTYPE html>.{0,1000}<title>symbounds check</title>", re.DOTALL).match,
)
PROOF_RECORD = FileKind("a record of proofs", re.compile(rb'"library":').search)

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(*lines: str) -> None:
    """Print lines on standard output."""
    _write(sys.stdout, "\n".join(lines))


def complain(message: str) -> None:
    """Print a message on standard error. If that fails, the exit status must still be right."""
    with suppress(OSError):
        _write(sys.stderr, message)


def _write(stream: TextIO | None, text: str) -> None:
    """Control characters in a user's text are shown, so that they cannot drive the terminal."""
    if stream is None:  # It was closed before Python started.
        return
    shown = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
    encoding = stream.encoding or "utf-8"
    print(shown.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def drop_unwritten() -> None:
    """Give up on output that could not be written, or Python would fail on it again at exit."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say_json(data: object) -> None:
    """Print one JSON value."""
    say(json.dumps(data, indent=2, allow_nan=False))


def caveat_lines(result: Caveated) -> list[str]:
    """A section for unproved entries and one for assumed lemmas; nothing if there are none."""
    entries = section("Warning", Caveated(unproved=result.unproved).caveats)
    return entries + section("Rests on your unproved lemmas", result.rests_on)


def caveat_fields(result: Caveated) -> dict[str, object]:
    """The same as JSON."""
    return {"rests_on": list(result.rests_on), "unproved": list(result.unproved)}


def warn_of_caveats(result: Caveated) -> None:
    """The same on standard error, where the output is LaTeX or CSV."""
    for caveat in result.caveats:
        complain(f"symbounds: {caveat}")


def table(rows: Iterable[Sequence[str]], *, indent: str = "") -> list[str]:
    """Rows as lines with their columns aligned."""
    cells = list(rows)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [(indent + "  ".join(map(str.ljust, row, widths))).rstrip() for row in cells]


def section(title: str, lines: Iterable[str]) -> list[str]:
    """A blank line, a heading and indented lines; nothing if there are no lines."""
    body = [f"  {line}" for line in lines]
    return ["", f"{title}:", *body] if body else []


def write_certificate(path: Path, certificate: "Certificate") -> None:
    """Write a certificate, and say on standard error which of its parts have no proof."""
    CERTIFICATE.write(path, certificate.text)
    for gap in certificate.not_certified:
        complain(f"symbounds: not certified, so verify may reject {path}: {gap}")

"""Writing to the terminal and to files."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from symbounds.core.caveats import Caveated
from symbounds.core.errors import InputError

if TYPE_CHECKING:
    from symbounds.derivation.certificate.export import Certificate

PIPE_CLOSED = 141

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(*lines: str) -> None:
    """Print lines on standard output."""
    _write(sys.stdout, "\n".join(lines))


def complain(message: str) -> None:
    """Print a message on standard error."""
    _write(sys.stderr, message)


def _write(stream: TextIO | None, text: str) -> None:
    """Control characters in a user's text are shown, so that they cannot drive the terminal."""
    if stream is None:  # It was closed before Python started.
        return
    shown = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
    encoding = stream.encoding or "utf-8"
    try:
        print(shown.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
    except OSError as error:
        # Python would complain again when it flushes the stream at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if isinstance(error, BrokenPipeError):
            # Left to click, the status would be 1, which means a flagged finding.
            sys.exit(PIPE_CLOSED)
        raise InputError(f"cannot write the output: {error.strerror}") from None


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


def write_file(path: Path, text: str) -> None:
    """Write a text file, or say why not."""
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def write_certificate(path: Path, certificate: "Certificate") -> None:
    """Write a certificate, and say on standard error which of its parts have no proof."""
    write_file(path, certificate.text)
    for gap in certificate.not_certified:
        complain(f"symbounds: not certified, so verify will reject {path}: {gap}")

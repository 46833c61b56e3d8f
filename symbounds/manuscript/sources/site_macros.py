"""The macros that a page gives its renderer: in MathJax's settings, or MyST's front matter."""

import re

from symbounds.manuscript.sources.scanning import GroupIndex

_SETTINGS_KEY = re.compile(r"""\b[mM]acros["']?\s*[:=]\s*(?=\{)""")
_FRONT_MATTER_KEY = re.compile(r"^math:[ \t]*\n((?:[ \t]+.*\n)+)", re.MULTILINE)
_ENTRY = re.compile(
    r"""(?<![\w\\"']) ["']? \\{0,2} (?P<name>[a-zA-Z]+) ["']? \s*:\s* (?:\[\s*|macro:\s*)?
        (?P<quote>["']) (?P<body> (?:\\.|(?!(?P=quote))[^\\\n]){0,1000} ) (?P=quote)""",
    re.VERBOSE,
)


def script_definitions(script: str) -> str:
    """The `macros: {..}` of a script as TeX."""
    key = _SETTINGS_KEY.search(script)
    end = key and GroupIndex(script).group_ends.get(key.end())
    return _definitions(script[key.end() : end], escaping="\"'") if key and end else ""


def front_matter_definitions(front_matter: str) -> str:
    """The `math:` table of some YAML as TeX."""
    table = _FRONT_MATTER_KEY.search(front_matter)
    return _definitions(table[1], escaping='"') if table else ""


def _definitions(table: str, escaping: str) -> str:
    """`escaping` lists the quotes within which a backslash is doubled."""
    definitions = []
    for entry in _ENTRY.finditer(table):
        body = entry["body"].replace("\\\\", "\\") if entry["quote"] in escaping else entry["body"]
        count = max(re.findall("#([1-9])", body), default="0")
        definitions.append(rf"\newcommand\{entry['name']}[{count}]{{{body}}}")
    return "".join(definitions)

import pytest

from symbounds.core.errors import InputError
from symbounds.manuscript.sources.collection import Collection
from symbounds.manuscript.sources.config import Config, find_config, load_config
from tests.manuscript.sources.support import collect, write

VERSION_1 = r"""
version = 1
macros = ["macros.tex"]
exclude = ["old/", "*.txt"]

[notation]
m = ["n", "N"]
rho = '\marg'
"""
SHARED = "[tool.symbounds]" + VERSION_1.replace("[notation]", "[tool.symbounds.notation]")


@pytest.mark.parametrize(
    "settings",
    [{"symbounds.toml": VERSION_1}, {"pyproject.toml": SHARED}, {"symbounds.toml": SHARED}],
)
def test_version_1_governs_the_files_below_it(tmp_path, settings):
    notes = {"new/a.md": r"$\marg$", "old/b.md": "$x$", "new/c.txt": "$x$"}
    write(tmp_path, {**settings, **notes, "macros.tex": r"\def\marg{\gamma}"})
    assert collect(tmp_path) == ([(str(tmp_path / "new/a.md"), r"\gamma")], [])
    collection = Collection()
    collection.add_path(tmp_path / "new")
    (manuscript,) = collection.manuscripts()
    assert manuscript.notation == {"m": ("n", "N"), "rho": (r"\gamma",)}


def test_the_search_ends_with_the_repository_and_passes_over_other_tools(tmp_path):
    write(tmp_path, {"symbounds.toml": "broken", "a/.git": "", "a/pyproject.toml": "[tool.other"})
    assert find_config(tmp_path / "a") == Config()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "reads version 1"),
        ("version = true", "reads version 1"),
        ("[notations]", "did you mean notation"),
        ("rho = 'x'", "belong in the notation table"),
        ("notation = 3", "must be a table"),
        ("notation.roh = 'x'", "did you mean rho"),
        ("notation.m = [1]", "must be text"),
        (r'notation.rho = "\rho"', "single quotes"),
        (r'notation.rho = "\gamma"', "single quotes"),
        ("macros = 'symbounds.toml'", "not a TeX source file"),
    ],
)
def test_faulty_settings_are_refused_by_file_and_cause(tmp_path, text, cause):
    write(tmp_path, {"symbounds.toml": text})
    with pytest.raises(InputError, match=rf"symbounds\.toml.*{cause}"):
        load_config(tmp_path / "symbounds.toml")

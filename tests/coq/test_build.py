from concurrent.futures import ThreadPoolExecutor

import pytest

from symbounds.coq import toolchain
from symbounds.coq.build import BrokenLibraryError, build, build_what_compiles, cache_folder
from symbounds.coq.library import Library, Module, installed_library
from symbounds.coq.source import sentences
from symbounds.core.errors import InputError, MissingToolError, SymboundsError

SOURCES = {
    "Base": "Definition n := 1.",
    "Top": "From Symbounds Require Import Base. Theorem one : n = 1. Proof. easy. Qed.",
    "Apart": "(* From Symbounds Require Import Base. *) Definition k := 2.",
}


def library(**changes):
    return Library({name: Module(name, source) for name, source in (SOURCES | changes).items()})


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """The files that Coq is asked to compile, into an empty cache."""
    monkeypatch.setenv("SYMBOUNDS_CACHE", str(tmp_path / "a cache"))
    files, run = [], toolchain.run

    def recording(program, arguments, **options):
        files.extend(argument for argument in arguments if argument.endswith(".v"))
        return run(program, arguments, **options)

    monkeypatch.setattr(toolchain, "run", recording)
    return files


def test_the_cache_folder_follows_the_environment(tmp_path, monkeypatch):
    monkeypatch.delenv("SYMBOUNDS_CACHE", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", "relative, and so ignored")
    assert cache_folder() == tmp_path / ".cache/symbounds"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg"))
    assert cache_folder() == tmp_path / "xdg/symbounds"
    monkeypatch.setenv("SYMBOUNDS_CACHE", "~/mine")
    assert cache_folder() == tmp_path / "mine"


def test_imports_and_theorems_are_read_without_comments():
    assert library().closure(["Top", "Apart"]).index("Top") == 2
    assert library().imports("Apart") == ()
    assert library().home("one") == "Top"


def written(root, **folders):
    for name, source in SOURCES.items():
        file = root / folders.get(name, "") / f"{name}.v"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source)
    return Library.read(root)


def test_folders_change_paths_and_nothing_else(tmp_path):
    flat, nested = written(tmp_path / "flat"), written(tmp_path / "nested", Top="a/b", Apart="z")
    assert (flat.path_of("one"), nested.path_of("one")) == ("proofs/Top.v", "proofs/a/b/Top.v")
    assert flat.digest == nested.digest
    assert nested.imports("Top") == ("Base",)


def test_two_files_of_one_name_are_refused(tmp_path):
    written(tmp_path, Top="a")
    with pytest.raises(SymboundsError, match=r"a/Top\.v and b/Top\.v"):
        written(tmp_path, Top="b")


@pytest.mark.coq
def test_an_edit_rebuilds_only_what_depends_on_it(compiled):
    steps = []
    build(SOURCES, library=library(), progress=lambda work, *counts: steps.append(counts))
    assert sorted(compiled) == ["Apart.v", "Base.v", "Top.v"]
    assert (steps[0], steps[-1]) == ((0, 3), (3, 3))
    compiled.clear()
    build(SOURCES, library=library(Base="Definition n := 0 + 1."))
    build(SOURCES, library=library())
    assert compiled == ["Base.v", "Top.v"]


@pytest.mark.coq
def test_concurrent_builds_compile_each_file_once(compiled):
    with ThreadPoolExecutor(3) as pool:
        builds = list(pool.map(lambda _: build(SOURCES, library=library()), range(3)))
    assert builds[0] == builds[1] == builds[2]
    assert len(compiled) == 3


@pytest.mark.coq
def test_a_rejected_file_is_not_cached(compiled):
    for _ in range(2):
        with pytest.raises(BrokenLibraryError, match=r"(?s)Top\.v.*Installed: Coq \d"):
            build(SOURCES, library=library(Base="Definition n := 2."))


@pytest.mark.coq
def test_a_failure_costs_only_what_imports_it(compiled):
    built, failures = build_what_compiles(SOURCES, library=library(Base="Definition n := m."))
    assert (list(built.folders), list(failures)) == (["Apart"], ["Base"])


@pytest.mark.coq
def test_the_older_form_of_a_file_stands_in_where_coq_rejects_it(compiled, tmp_path):
    plain = written(tmp_path / "proofs")
    (tmp_path / "proofs/Base.older.v").write_text("Definition n := 2.")
    first = Library.read(tmp_path / "proofs")
    assert first.digest != plain.digest and first.modules.keys() == plain.modules.keys()
    build(["Top"], library=first)
    (tmp_path / "proofs/Base.v").write_text("Definition n := absent.")
    with pytest.raises(BrokenLibraryError, match=r"Top\.v"):
        build(["Top"], library=Library.read(tmp_path / "proofs"))
    (tmp_path / "proofs/Base.older.v").write_text(SOURCES["Base"])
    build(["Top"], library=Library.read(tmp_path / "proofs"))


def test_both_forms_of_a_file_state_the_same_lemmas():
    def stated(source):
        return [" ".join(s.text.split()) for s in sentences(source) if s.theorem]

    twofold = [module for module in installed_library().modules.values() if module.older]
    assert twofold
    for module in twofold:
        assert stated(module.source) == stated(module.older)


@pytest.mark.coq
def test_a_library_that_is_not_installed_is_named(compiled):
    with pytest.raises(MissingToolError, match=r"Interval library.*apt install"):
        build(["Base"], library=library(Base="From Interval Require Import Absent."))


@pytest.mark.coq
def test_a_cache_that_cannot_be_written_is_refused(compiled):
    cache_folder().write_text("a file is in the way")
    with pytest.raises(InputError, match="SYMBOUNDS_CACHE"):
        build(SOURCES, library=library())

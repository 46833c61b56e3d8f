"""A download from Overleaf or arXiv is checked as the folder that it holds."""

import gzip
import io
import tarfile
import zipfile

import pytest

import symbounds as sb
from symbounds.manuscript.sources import size_limits

PROJECT = {
    "paper/main.tex": "\\documentclass{article}\\newcommand{\\two}{3}\n"
    "\\begin{document}\\input{parts/sum}\\end{document}\n",
    "paper/parts/sum.tex": "By Hoeffding's inequality, for $X_i \\in [0, 1]$,\n"
    r"\[ \Pr[\bar{X} - \mu \ge \epsilon] \le \exp(-\two m \epsilon^2). \]",
    "paper/figure.png": "not read",
}


def packed(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return path
    with tarfile.open(path, "w" if path.suffix == ".tar" else "w:gz") as archive:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text)
            archive.addfile(info, io.BytesIO(text.encode()))
    return path


def told(result, prefix):
    return [(f.path.removeprefix(str(prefix)), f.line, f.flagged) for f in result.findings]


@pytest.mark.parametrize("name", ["p.zip", "p.tar.gz", "p.tgz", "p.tar", "2401.01234.gz"])
def test_an_archive_gives_the_findings_of_its_folder(name, tmp_path):
    for file, text in PROJECT.items():
        (tmp_path / "folder" / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "folder" / file).write_text(text)
    found = told(sb.check(packed(tmp_path / name, PROJECT)), tmp_path / name)
    assert found == told(sb.check(tmp_path / "folder"), tmp_path / "folder")
    assert found == [("/paper/parts/sum.tex", 2, True)]


def test_a_paper_of_one_file_comes_compressed_without_a_folder(tmp_path):
    text = PROJECT["paper/parts/sum.tex"].replace(r"\two", "3")
    (path := tmp_path / "2401.01234.gz").write_bytes(gzip.compress(text.encode()))
    assert told(sb.check(path), path) == [("/2401.01234.tex", 2, True)]


def test_its_own_settings_apply(tmp_path):
    files = {**PROJECT, "symbounds.toml": "exclude = ['paper/parts']"}
    assert not sb.check(packed(tmp_path / "p.zip", files)).findings


@pytest.mark.parametrize("name", ["p.zip", "p.tgz"])
def test_nothing_outside_is_written_or_read(name, tmp_path):
    outside = tmp_path / "outside.tex"
    for member in (str(outside), "../" * 30 + str(outside)):
        with pytest.raises(sb.InputError, match="leads out of it"):
            sb.check(packed(tmp_path / name, {member: "$1 = 2$"}))
    assert not outside.exists()
    outside.write_text("$1 + 1 = 3$")
    result = sb.check(packed(tmp_path / name, {"main.tex": f"\\input{{{outside}}}"}))
    assert not result.findings and "outside the archive" in result.problems[0].message


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "outside.tex").write_text("$1 + 1 = 3$")
    with tarfile.open(tmp_path / "p.tar", "w") as archive:
        link = tarfile.TarInfo("main.tex")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "outside.tex")
        archive.addfile(link)
    assert not sb.check(tmp_path / "p.tar").findings


@pytest.mark.parametrize("name", ["p.zip", "p.tgz"])
def test_an_archive_that_is_broken_or_too_large_is_refused(name, tmp_path, monkeypatch):
    path = packed(tmp_path / name, {**PROJECT, "data.bin": "0" * 10**6})
    with monkeypatch.context() as patch:
        patch.setattr(size_limits, "ARCHIVE_BYTES", 10**6)
        with pytest.raises(sb.InputError, match="limit of 1 MB"):
            sb.check(path)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(sb.InputError, match="cannot be unpacked"):
        sb.check(path)

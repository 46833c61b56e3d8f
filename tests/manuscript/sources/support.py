from symbounds.manuscript.sources.collection import Collection
from symbounds.manuscript.sources.config import Config
from symbounds.manuscript.sources.reading import read_source
from symbounds.manuscript.sources.spans import Source


def read(text, suffix=".tex"):
    return read_source(Source(f"notes{suffix}", text), Config())


def squeezed(text):
    return "".join(text.split())


def texts(text, suffix=".tex"):
    """The formulas of a text, without their spaces."""
    return [squeezed(formula.text) for formula in read(text, suffix).manuscript.formulas]


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def collect(*paths):
    """The formulas of a run as (file, text), and the messages of its problems."""
    collection = Collection()
    for path in paths:
        collection.add_path(path)
    formulas = [formula for each in collection.manuscripts() for formula in each.formulas]
    found = [(formula.span().source.path, squeezed(formula.text)) for formula in formulas]
    return found, [problem.message for problem in collection.problems]

import pytest

from mlcore import read_table
from mlcore.data.samples import TABLES
from playground.id3.exports import Subject
from playground.id3.lab import ID3Lab


@pytest.fixture(scope="session")
def lab_of():
    """A lab, from a sample's name or from CSV text."""

    def make(source, options=None, **settings):
        more = [options] if options else []
        table = TABLES[source].read() if source in TABLES else read_table(source.encode(), *more)
        return ID3Lab.of(table, **settings)

    return make


@pytest.fixture(scope="session")
def grown(lab_of):
    """A table and its tree in use."""

    def grow(source, forced=None, **settings):
        choices = [{"path": path, "attribute": name} for path, name in (forced or {}).items()]
        lab = lab_of(source, forced=choices, **settings)
        return lab.table, lab.tree

    return grow


@pytest.fixture(scope="session")
def subject_of(lab_of):
    return lambda *source, **settings: Subject.of(lab_of(*source, **settings))

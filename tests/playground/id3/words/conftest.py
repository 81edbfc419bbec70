import pytest

from mlcore.data.reading import read_table
from mlcore.data.samples import TABLES
from mlcore.id3 import ID3Classifier


@pytest.fixture
def grown():
    """A table and its tree, from a sample's name or from CSV text."""

    def grow(source, **settings):
        table = TABLES[source].read() if source in TABLES else read_table(source.encode())
        return table, ID3Classifier(numeric=table.numeric, **settings).fit(table.X, table.y)

    return grow

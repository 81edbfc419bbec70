import doctest
from pathlib import Path

from mlcore.knn import textbook


def test_the_examples():
    assert doctest.testmod(textbook) == (0, 4)


def test_the_examples_in_the_manual():
    failed, tried = doctest.testfile(str(Path("docs/knn.md").resolve()), module_relative=False)
    assert tried and not failed

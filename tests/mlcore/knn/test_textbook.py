import doctest

from mlcore.knn import textbook


def test_the_examples():
    assert doctest.testmod(textbook) == (0, 4)

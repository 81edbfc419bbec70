import doctest

from mlcore.id3 import textbook


def test_the_examples_in_the_file_hold():
    failed, tried = doctest.testmod(textbook)
    assert tried and not failed

from deduce_peaks import Peak

from deduce.testing import assert_conforms


def test_the_rule_conforms() -> None:
    assert_conforms(Peak, examples=10)

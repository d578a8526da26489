import numpy as np
import pytest
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

from reference.encoding import encode_one_hot, encode_ordinal

LEVELS = ["small", "medium", "large", "larger", "巨大"]
VALUES = np.random.default_rng(0).choice(LEVELS[1:4], 20)


def test_ordinal_codes_agree_with_scikit_learn():
    positions = OrdinalEncoder(categories=[LEVELS]).fit_transform(VALUES[:, None]).ravel()
    assert encode_ordinal(VALUES, np.array(LEVELS)) == pytest.approx(positions / 4)


def test_one_hot_codes_agree_with_scikit_learn():
    expected = OneHotEncoder(categories=[LEVELS]).fit_transform(VALUES[:, None]).toarray()
    assert np.array_equal(encode_one_hot(VALUES, np.array(LEVELS)), expected)

import itertools
from collections import Counter

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, logit
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestNeighbors

from reference.imbalance import rescale_proba, smote, undersample


def test_rescaling_gives_the_posterior_under_equal_priors():
    y = np.repeat([0, 1], [90, 10])
    X = np.random.default_rng(0).normal(size=(100, 2)) + y[:, None]
    plain, equal = (
        GaussianNB(priors=p).fit(X, y).predict_proba(X)[:, 1] for p in (None, [0.5] * 2)
    )
    assert rescale_proba(plain, 10, 90) == pytest.approx(equal)


def test_rescaling_shifts_the_logit_even_at_the_ends():
    p = np.array([0, 1e-15, 0.3, 1 - 1e-9, 1])
    assert rescale_proba(p, 7, 2) == pytest.approx(expit(logit(p) + np.log(2 / 7)), abs=0, rel=1e-9)


@pytest.mark.parametrize("rare", [0, 1])
def test_every_balanced_subset_is_equally_likely(rare):
    y, rng = np.array([rare] * 2 + [1 - rare] * 5), np.random.default_rng(0)
    seen = Counter(tuple(sorted(undersample(y, rng))) for _ in range(2000))
    assert set(seen) == {(0, 1, *pair) for pair in itertools.combinations(range(2, 7), 2)}
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


def test_smote_is_uniform_between_scikit_learns_neighbours():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(8, 8))
    # With independent rows, a point's weights on the rows can be solved for.
    weights = np.linalg.solve(X.T, smote(X, 4000, 3, rng).T).T
    used = abs(weights) > 1e-9
    assert (used.sum(axis=1) == 2).all()
    assert weights.sum(axis=1) == pytest.approx(1)
    assert stats.kstest(weights[used][::2], "uniform").pvalue > 0.001
    graph = NearestNeighbors(n_neighbors=3).fit(X).kneighbors_graph().toarray()
    counts, shares = np.triu(used.T.astype(int) @ used, 1), np.triu(graph + graph.T, 1) / 24
    assert ((counts > 0) == (shares > 0)).all()
    assert stats.chisquare(counts[shares > 0], 4000 * shares[shares > 0]).pvalue > 0.001

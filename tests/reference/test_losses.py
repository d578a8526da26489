import numpy as np
import pytest
from sklearn import metrics

from reference.losses import absolute_loss, log_loss, squared_loss, zero_one_loss


@pytest.mark.parametrize("labels", [[-3, 0, 7], ["好瓜", "坏瓜", "生瓜"]])
def test_zero_one_loss_agrees_with_scikit_learn(labels):
    y, y_pred = np.random.default_rng(0).choice(labels, (2, 30))
    expected = [metrics.zero_one_loss([a], [b]) for a, b in zip(y, y_pred, strict=True)]
    assert zero_one_loss(y, y_pred).tolist() == expected


@pytest.mark.parametrize(
    ("loss", "metric"),
    [(squared_loss, metrics.mean_squared_error), (absolute_loss, metrics.mean_absolute_error)],
)
def test_regression_losses_agree_with_scikit_learn(loss, metric):
    y, y_pred = np.random.default_rng(0).normal(size=(2, 30))
    assert loss(y, y_pred) == pytest.approx(metric([y], [y_pred], multioutput="raw_values"))


def test_log_loss_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    y, proba = rng.integers(4, size=20), rng.dirichlet(np.ones(4), 20)
    expected = [metrics.log_loss([c], [p], labels=range(4)) for c, p in zip(y, proba, strict=True)]
    assert log_loss(y, proba) == pytest.approx(expected)


def test_log_loss_floors_only_what_is_below_the_floor():
    p = np.array([0, 1e-16, 1e-14, 1])
    losses = log_loss(np.zeros(4, dtype=int), np.column_stack([p, 1 - p]))
    assert losses / np.log(10) == pytest.approx([15, 15, 14, 0], abs=1e-12)

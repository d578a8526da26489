import itertools

import numpy as np
import pytest
from scipy import optimize, special
from sklearn import metrics

from reference.losses import log_loss, squared_loss
from reference.risk import (
    bayes_decision,
    empirical_risk,
    expected_risk,
    fit_categorical,
    structural_risk,
)


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


def test_risks_on_a_sample_agree_with_scikit_learn(rng):
    y, y_pred = rng.normal(size=(2, 30))
    error = metrics.mean_squared_error(y, y_pred)
    assert empirical_risk(squared_loss, y, y_pred) == pytest.approx(error)
    penalised = structural_risk(squared_loss, y, y_pred, np.array([3.0, -4.0]), 0.1)
    assert penalised == pytest.approx(error + 2.5)


def test_expected_risk_is_the_mean_cost_over_a_whole_population(rng):
    x, y = rng.integers(4, size=200), rng.integers(3, size=200)
    joint = metrics.confusion_matrix(x, y, normalize="all")[:, :3]
    cost, decision = rng.normal(size=(3, 5)), rng.integers(5, size=4)
    assert expected_risk(joint, cost, decision) == pytest.approx(cost[y, decision[x]].mean())


def test_no_rule_beats_the_bayes_decision(rng):
    joint, cost = rng.dirichlet(np.ones(8)).reshape(4, 2), rng.normal(size=(2, 3))
    risks = [expected_risk(joint, cost, rule) for rule in itertools.product(range(3), repeat=4)]
    assert expected_risk(joint, cost, bayes_decision(joint, cost)) == min(risks)


def test_fit_categorical_is_where_scipy_finds_the_least_log_loss(rng):
    y = rng.choice([0, 1, 3], 40)

    def risk(scores):
        return empirical_risk(log_loss, y, np.tile(special.softmax(scores), (len(y), 1)))

    found = special.softmax(optimize.minimize(risk, np.zeros(5)).x)
    assert fit_categorical(y, 5) == pytest.approx(found, abs=1e-4)

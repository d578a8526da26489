"""Known mistakes in expected risk and the Bayes decision."""

import numpy as np

from reference.risk import bayes_decision, expected_risk


def reads_cost_by_action(joint: np.ndarray, cost: np.ndarray, decision: np.ndarray) -> float:
    """You read the cost table the wrong way round. Its rows are true classes, and its columns are
    actions.

    zh: 你把代价表的行和列弄反了。它的行对应真实类别，列对应行动。
    """
    return expected_risk(joint, cost.T, decision)


def weights_by_posterior(joint: np.ndarray, cost: np.ndarray, decision: np.ndarray) -> float:
    """You weight by P(y | x), so a rare x counts as much as a common one. The table already holds
    P(x, y).

    zh: 你用 P(y | x) 加权，罕见的 x 与常见的 x 就同等重要了。表中给出的已经是 P(x, y)。
    """
    return expected_risk(joint / joint.sum(axis=1, keepdims=True), cost, decision)


def averages_over_inputs(joint: np.ndarray, cost: np.ndarray, decision: np.ndarray) -> float:
    """You divide by the number of values of x. Weighting by probabilities is already an average.

    zh: 你又除以了 x 的取值个数。按概率加权求和本身就是在取平均。
    """
    return expected_risk(joint, cost, decision) / len(joint)


def averages_over_cells(joint: np.ndarray, cost: np.ndarray, decision: np.ndarray) -> float:
    """You divide by the number of cells in the table. Weighting by probabilities is already an
    average.

    zh: 你又除以了表中元素的个数。按概率加权求和本身就是在取平均。
    """
    return expected_risk(joint, cost, decision) / joint.size


def assumes_zero_one_cost(joint: np.ndarray, cost: np.ndarray, decision: np.ndarray) -> float:
    """You compute the probability of an error, as if every error cost 1. The cost table says what
    each one costs.

    zh: 你算的是出错的概率，相当于每个错误的代价都是 1。各种错误的代价由代价表给出。
    """
    return float(np.sum(joint * (np.arange(joint.shape[1]) != decision[:, None])))


def picks_likeliest_class(joint: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """You pick the likeliest class. That is best only when all errors cost the same.

    zh: 你选的是概率最大的类别。只有当各种错误的代价相同时，这样做才是最优的。
    """
    return joint.argmax(axis=1)


def picks_dearest_action(joint: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """You pick the action of highest risk. The table holds costs, not rewards.

    zh: 你选的是风险最大的行动。表中给出的是代价，而不是收益。
    """
    return bayes_decision(joint, -cost)


def transposes_cost(joint: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """You read the cost table the wrong way round. Its rows are true classes, and its columns are
    actions.

    zh: 你把代价表的行和列弄反了。它的行对应真实类别，列对应行动。
    """
    return bayes_decision(joint, cost.T)


def chooses_among_inputs(joint: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """You find the best x for each action. A decision rule gives the best action for each x.

    zh: 你为每个行动找出了最合适的 x。决策规则应当为每个 x 给出最优的行动。
    """
    return np.argmin(joint @ cost, axis=0)


def returns_least_risks(joint: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """You return the least risk at each x, rather than the action that achieves it.

    zh: 你返回的是每个 x 处的最小风险，而不是取得这个最小值的行动。
    """
    return np.min(joint @ cost, axis=1)

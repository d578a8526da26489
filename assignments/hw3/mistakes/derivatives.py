"""Mistakes in logistic_gradient and logistic_hessian."""

import numpy as np

from reference.logistic import logistic_gradient, logistic_hessian, predict_proba

Gradient = tuple[np.ndarray, float]


def climbs_the_likelihood(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float
) -> Gradient:
    """The data's part has the sign of the log-likelihood's gradient. The loss is its negative.
    zh: 数据项的符号与对数似然的梯度相同，而损失是对数似然的相反数。"""
    dw, db = logistic_gradient(X, y, w, b, 0)
    return -dw + 2 * lam * w, -db


def sums_the_gradients(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float
) -> Gradient:
    """This is the gradient of a sum over the rows, but the loss is their mean.
    zh: 这是各样本损失之和的梯度，而损失是它们的平均值。"""
    dw, db = logistic_gradient(X, y, w, b, 0)
    return len(X) * dw + 2 * lam * w, len(X) * db


def sums_only_db(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float) -> Gradient:
    """dw is right, but db is a sum over the rows. Both come from the same mean loss.
    zh: dw 是对的，但 db 是对各样本求和的结果。两者都来自同一个平均损失。"""
    dw, db = logistic_gradient(X, y, w, b, lam)
    return dw, len(X) * db


def keeps_rows_apart(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float) -> Gradient:
    """Your db has an entry for each row. The loss is one number, so the rows' shares must be
    combined.
    zh: 你的 db 对每个样本各有一个值。损失只是一个数，各样本的贡献需要合并起来。"""
    return logistic_gradient(X, y, w, b, lam)[0], (predict_proba(X, w, b) - y) / len(X)


def uses_predicted_labels(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float
) -> Gradient:
    """Your errors come from predicted labels, as a perceptron's do. This loss depends on the
    probabilities.
    zh: 你像感知机那样用预测的类别来算误差，而这个损失取决于概率。"""
    errors = (predict_proba(X, w, b) >= 0.5) - y
    return X.T @ errors / len(X) + 2 * lam * w, errors.mean()


def ignores_the_penalty(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float
) -> Gradient:
    """Your gradient does not depend on lam. The penalty has a gradient too.
    zh: 你的梯度与 lam 无关。正则化项也有梯度。"""
    return logistic_gradient(X, y, w, b, 0)


def halves_the_pull(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float) -> Gradient:
    """The penalty's part is half the size. Differentiate the square again.
    zh: 正则化项的梯度只有一半大。请重新对平方求导。"""
    return logistic_gradient(X, y, w, b, lam / 2)


def averages_the_pull(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float
) -> Gradient:
    """The penalty's part is divided by the number of rows, but the penalty stands outside the mean.
    zh: 正则化项的梯度除以了样本数，而正则化项并不在平均之内。"""
    return logistic_gradient(X, y, w, b, lam / len(X))


def pulls_the_bias(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float) -> Gradient:
    """Your db depends on lam, but b is not penalised.
    zh: 你的 db 与 lam 有关，而 b 不参与正则化。"""
    dw, db = logistic_gradient(X, y, w, b, lam)
    return dw, db + 2 * lam * b


def drops_the_row_weights(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
    """Your Hessian does not depend on w or b. Each row counts by how steep the sigmoid is at its
    score.
    zh: 你的海森矩阵与 w、b 无关。每个样本的权重取决于对数几率函数在其得分处有多陡。"""
    X_hat = np.column_stack([X, np.ones(len(X))])
    return X_hat.T @ X_hat / len(X) + _penalty(w, lam)


def sums_the_curvatures(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
    """This is the Hessian of a sum over the rows, but the loss is their mean.
    zh: 这是各样本损失之和的海森矩阵，而损失是它们的平均值。"""
    return len(X) * logistic_hessian(X, w, b, 0) + _penalty(w, lam)


def puts_the_bias_first(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
    """Your bias is in the first row and column. Here it goes last.
    zh: 你把偏置放在了第一行和第一列，这里应放在最后。"""
    return np.roll(logistic_hessian(X, w, b, lam), 1, axis=(0, 1))


def leaves_out_the_bias(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
    """This is only the part for w. The bias is a parameter too, with a row and a column of its own.
    zh: 这只是 w 对应的部分。偏置也是参数，同样要占一行一列。"""
    return logistic_hessian(X, w, b, lam)[:-1, :-1]


def curves_the_bias(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
    """The last diagonal entry depends on lam, but b is not penalised.
    zh: 对角线上最后一个元素与 lam 有关，而 b 不参与正则化。"""
    return logistic_hessian(X, w, b, 0) + 2 * lam * np.eye(len(w) + 1)


def fills_in_the_penalty(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
    """The penalty reaches entries off the diagonal, but it never multiplies two different weights.
    zh: 正则化项被加到了非对角元素上，而它并不含两个不同权重的乘积。"""
    return logistic_hessian(X, w, b, 0) + np.pad(np.full((len(w), len(w)), 2 * lam), (0, 1))


def halves_the_curvature(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
    """The penalty's part is half the size. Differentiate the square twice.
    zh: 正则化项的贡献只有一半大。请对平方求两次导数。"""
    return logistic_hessian(X, w, b, lam / 2)


def forgets_the_penalty(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
    """Your Hessian does not depend on lam. The penalty is curved too.
    zh: 你的海森矩阵与 lam 无关。正则化项的二阶导数不为零。"""
    return logistic_hessian(X, w, b, 0)


def _penalty(w: np.ndarray, lam: float) -> np.ndarray:
    return np.diag([2 * lam] * len(w) + [0])


LOGISTIC_GRADIENT = [
    climbs_the_likelihood,
    sums_the_gradients,
    sums_only_db,
    keeps_rows_apart,
    uses_predicted_labels,
    ignores_the_penalty,
    halves_the_pull,
    averages_the_pull,
    pulls_the_bias,
]
LOGISTIC_HESSIAN = [
    drops_the_row_weights,
    sums_the_curvatures,
    puts_the_bias_first,
    leaves_out_the_bias,
    curves_the_bias,
    fills_in_the_penalty,
    halves_the_curvature,
    forgets_the_penalty,
]

"""Experiments that students run with their own functions. The prose is in the handouts."""

from collections.abc import Iterable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from autograder.checking.home.lab import label, read_table, say
from reference.descent import gradient_descent
from reference.encoding import encode_one_hot, encode_ordinal
from reference.least_squares import (
    fit_least_squares,
    fit_ridge,
    fit_simple_regression,
    predict_linear,
    squared_error_gradient,
)
from reference.polynomials import polynomial_features, select_degree

_LEVELS = {
    "色泽": ["浅白", "青绿", "乌黑"],
    "根蒂": ["硬挺", "稍蜷", "蜷缩"],
    "敲声": ["清脆", "沉闷", "浊响"],
}
_GRID = np.linspace(-1, 1, 201)


def _ten_points() -> tuple[np.ndarray, np.ndarray]:
    table = read_table("curve_fitting_10.csv")
    return 2 * table["x"] - 1, table["y"]


def _truth(x: np.ndarray) -> np.ndarray:
    return np.sin(np.pi * (x + 1))


def _flat(results: Iterable[ArrayLike]) -> np.ndarray:
    return np.concatenate([np.ravel(result) for result in results]).astype(float)


def _features(x: np.ndarray, degree: int) -> np.ndarray:
    return np.array(polynomial_features(x.copy(), degree), dtype=float).reshape(len(x), degree)


def _predict(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return np.ravel(predict_linear(X.copy(), theta[:-1].copy(), float(theta[-1])))


def _curve(degree: int, x_new: np.ndarray) -> np.ndarray:
    x, y = _ten_points()
    return _predict(_features(x_new, degree), _flat(fit_least_squares(_features(x, degree), y)))


def _show_curve(axes: Axes, curve: np.ndarray, title: str) -> None:
    axes.plot(_GRID, _truth(_GRID), "C2--", label=label("truth", "真实函数"))
    axes.plot(_GRID, curve, "C3", label=label("fit", "拟合曲线"))
    axes.plot(*_ten_points(), "C0o", label=label("training set", "训练集"))
    axes.set(title=title, xlabel="x", ylim=(-1.8, 1.8))


def watermelon_score() -> None:
    table = read_table("watermelon_2.0.csv")
    good = table["好瓜"] == "是"
    columns = [(table[name], np.array(levels)) for name, levels in _LEVELS.items()]
    ordinal = np.column_stack([np.ravel(encode_ordinal(*column)) for column in columns])
    one_hot = np.hstack([np.array(encode_one_hot(*c), dtype=float).reshape(17, 3) for c in columns])
    by_hand = _predict(ordinal, np.array([0.2, 0.5, 0.3, 1]))
    fitted = _predict(one_hot, _flat(fit_least_squares(one_hot.copy(), good.astype(float))))

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6), layout="constrained")
    for axes, score, title in [
        (left, by_hand, label("Given weights, ordinal codes", "给定的权重，有序编码")),
        (right, fitted, label("Fitted weights, one-hot codes", "拟合的权重，独热编码")),
    ]:
        axes.plot(table["编号"][good], score[good], "C2o", label=label("good", "好瓜"))
        axes.plot(table["编号"][~good], score[~good], "C3x", label=label("not good", "坏瓜"))
        axes.set(title=title, xlabel=label("melon", "编号"), xticks=range(1, 18, 2))
    left.set_ylabel(label("score", "得分"))
    left.legend(loc="lower left")
    plt.show()


def descent_reaches_the_line() -> None:
    x, y = _ten_points()

    def gradient(theta: np.ndarray) -> np.ndarray:
        return _flat(squared_error_gradient(x.copy(), y.copy(), *np.ravel(theta)))

    _, axes = plt.subplots(figsize=(7, 3.8), layout="constrained")
    for rate in (0.02, 0.09):
        path = [np.ravel(gradient_descent(gradient, np.ones(2), rate, n)) for n in range(25)]
        axes.plot(*np.transpose(path), ".-", label=label(f"rate {rate}", f"学习率 {rate}"))
    w, b = _flat(fit_simple_regression(x, y))
    axes.plot(w, b, "k*", markersize=13, label=label("closed form", "闭式解"))
    axes.set(xlabel="w", ylabel="b")
    axes.legend()
    plt.show()


def three_degrees() -> None:
    _, panels = plt.subplots(1, 3, figsize=(10, 3.3), sharey=True, layout="constrained")
    for axes, degree in zip(panels, (1, 3, 9), strict=True):
        _show_curve(axes, _curve(degree, _GRID), label(f"degree {degree}", f"{degree} 次多项式"))
    panels[0].legend(loc="lower left")
    plt.show()


def training_against_validation() -> None:
    rng = np.random.default_rng(0)
    x, y = _ten_points()
    x_val = rng.uniform(-1, 1, 100)
    y_val = _truth(x_val) + rng.normal(0, 0.3, 100)
    degrees = range(1, 10)
    _, axes = plt.subplots(figsize=(7, 3.8), layout="constrained")
    for inputs, targets, name in [
        (x, y, label("training set", "训练集")),
        (x_val, y_val, label("validation set", "验证集")),
    ]:
        spread = [
            np.linalg.norm(_curve(d, inputs) - targets) / len(targets) ** 0.5 for d in degrees
        ]
        axes.plot(degrees, spread, "o-", label=name)
    chosen = int(np.ravel(select_degree(x, y, x_val, y_val, 9))[0])
    print(say(f"select_degree chooses degree {chosen}.", f"select_degree 选出的次数是 {chosen}。"))
    axes.axvline(chosen, color="gray", linestyle="--")
    axes.set(xlabel=label("degree", "多项式次数"), ylabel=label("RMS error", "均方根误差"))
    axes.legend()
    plt.show()


def what_lambda_does() -> None:
    _, panels = plt.subplots(1, 3, figsize=(10, 3.3), sharey=True, layout="constrained")
    for axes, lam in zip(panels, (1e-9, 1e-3, 1.0), strict=True):
        x, y = _ten_points()
        theta = _flat(fit_ridge(_features(x, 9), y, lam))
        title = f"λ = {lam:g},  ‖w‖ = {np.linalg.norm(theta[:-1]):.3g}"
        _show_curve(axes, _predict(_features(_GRID, 9), theta), title)
    panels[2].legend(loc="lower left")
    plt.show()

"""What the handout shows with the student's own functions."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.checking.home.lab import label, say
from reference.ecoc import fit_ecoc, predict_ecoc
from reference.imbalance import rescale_proba, smote, undersample
from reference.multiclass import (
    fit_one_vs_one,
    fit_one_vs_rest,
    predict_one_vs_one,
    predict_one_vs_rest,
)


def _blobs(
    rng: np.random.Generator, centers: list[list[float]], sizes: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    y = np.repeat(np.arange(len(sizes)), sizes)
    return np.array(centers)[y] + rng.normal(size=(len(y), 2)), y


def _nearest_mean(X: np.ndarray, y01: np.ndarray) -> tuple[np.ndarray, float]:
    X, ones = np.asarray(X, dtype=float), np.asarray(y01, dtype=float).ravel()
    positive, negative = np.average(X, 0, ones), np.average(X, 0, 1 - ones)
    return positive - negative, float(negative @ negative - positive @ positive) / 2


def _as_arrays(fitted: tuple[np.ndarray, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    W, b = fitted
    return np.asarray(W, dtype=float).reshape(-1, 2), np.asarray(b, dtype=float).ravel()


def _local_share(X: np.ndarray, y: np.ndarray, points: np.ndarray) -> np.ndarray:
    weights = np.exp(points @ X.T - (X**2).sum(axis=1) / 2)
    return weights @ y / weights.sum(axis=1)


def decision_regions() -> None:
    X, y = _blobs(np.random.default_rng(4), [[-4, -3], [0, 0], [5, -2], [0, 5]], [40] * 4)
    classes = np.unique(y)
    code = np.array(
        [
            [+1, +1, +1, +1, +1, +1, +1],
            [-1, -1, -1, -1, +1, +1, +1],
            [-1, -1, +1, +1, -1, -1, +1],
            [-1, +1, -1, +1, -1, +1, -1],
        ]
    )
    across, up = np.meshgrid(np.linspace(-8, 9, 120), np.linspace(-7, 9, 120))
    points = np.vstack([X, np.column_stack([across.ravel(), up.ravel()])])

    W, b = _as_arrays(fit_one_vs_rest(_nearest_mean, X.copy(), y.copy()))
    by_rest = predict_one_vs_rest(classes, W, b, points.copy())
    W, b = _as_arrays(fit_one_vs_one(_nearest_mean, X.copy(), y.copy()))
    by_pairs = predict_one_vs_one(classes, W, b, points.copy())
    W, b = _as_arrays(fit_ecoc(_nearest_mean, code.copy(), X.copy(), y.copy()))
    by_code = predict_ecoc(classes, code, W, b, points.copy(), "hamming")

    names = [label("OvR", "一对其余"), label("OvO", "一对一"), label("ECOC", "纠错输出码")]
    _, axes = plt.subplots(1, 3, figsize=(11, 3.8), sharey=True, layout="constrained")
    for axis, name, result in zip(axes, names, [by_rest, by_pairs, by_code], strict=True):
        predicted = np.asarray(result, dtype=float).ravel()
        regions = predicted[len(y) :].reshape(across.shape)
        axis.pcolormesh(across, up, regions, cmap="tab10", vmin=-0.5, vmax=9.5, alpha=0.25)
        axis.scatter(*X.T, c=y, cmap="tab10", vmin=-0.5, vmax=9.5, s=12)
        accuracy = label("training accuracy", "训练精度")
        axis.set_title(f"{name} ({accuracy} {np.mean(predicted[: len(y)] == y):.0%})")
    plt.show()


def remedies_for_imbalance() -> None:
    rng = np.random.default_rng(7)
    X, y = _blobs(rng, [[0, 0], [2, 1.5]], [380, 20])
    X_test, y_test = _blobs(rng, [[0, 0], [2, 1.5]], [1900, 100])

    untreated = _local_share(X, y, X_test)
    rescaled = np.asarray(rescale_proba(untreated.copy(), 20, 380), dtype=float).ravel()
    rows = np.asarray(undersample(y.copy(), rng), dtype=int).ravel()
    undersampled = _local_share(X[rows], y[rows], X_test)
    new = np.asarray(smote(X[y == 1], 360, 5, rng), dtype=float).reshape(-1, 2)
    oversampled = _local_share(np.vstack([X, new]), np.append(y, np.ones(360)), X_test)

    names = [("untreated", "不处理"), ("rescaled", "再缩放"), ("undersampled", "欠采样")]
    names.append(("SMOTE", "SMOTE"))
    called = np.array([untreated, rescaled, undersampled, oversampled]) > 0.5
    found = (called & (y_test == 1)).sum(axis=1)
    recall, precision = found / y_test.sum(), found / np.maximum(called.sum(axis=1), 1)
    for name, accuracy in zip(names, (called == y_test).mean(axis=1), strict=True):
        print(f"{say(*name)}: {say('accuracy', '精度')} {accuracy:.1%}")

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    left.scatter(*X[y == 0].T, s=10, color="0.7", label=label("negative", "反例"))
    left.scatter(*new.T, s=5, color="C1", label=label("made by SMOTE", "SMOTE 合成的正例"))
    left.scatter(*X[y == 1].T, s=25, color="C3", label=label("positive", "正例"))
    left.legend()
    right.bar(np.arange(4) - 0.2, recall, 0.4, label=label("recall", "查全率"))
    right.bar(np.arange(4) + 0.2, precision, 0.4, label=label("precision", "查准率"))
    right.set_xticks(np.arange(4), [label(*name) for name in names])
    right.set_ylim(0, 1.15)
    right.legend(ncols=2, loc="upper right")
    plt.show()

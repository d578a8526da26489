"""What the hw3 handout shows with the student's own functions."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.checking.home.lab import label, read_table, say
from reference.lda import fisher_criterion, fit_lda, lda_projection, predict_lda, scatter_matrices
from reference.logistic import fit_logistic, logistic_loss, predict_proba


def _numbers(result: object) -> np.ndarray:
    return np.asarray(result).real.astype(float).ravel()


def _melons() -> tuple[np.ndarray, np.ndarray]:
    table = read_table("watermelon_3.0_alpha.csv")
    return np.column_stack([table["密度"], table["含糖率"]]), (table["好瓜"] == "是").astype(int)


def _grid() -> np.ndarray:
    density, sugar = np.meshgrid(np.linspace(0.2, 0.8, 150), np.linspace(0, 0.5, 150))
    return np.column_stack([density.ravel(), sugar.ravel()])


def _draw_melons(X: np.ndarray, y: np.ndarray, good: np.ndarray, title: str) -> None:
    extent = (0.2, 0.8, 0, 0.5)
    shades = good.reshape(150, 150)
    plt.imshow(shades, extent=extent, origin="lower", cmap="RdBu", vmin=-1, vmax=2)
    plt.contour(shades, [0.5], extent=extent, colors="black", linewidths=1)
    plt.scatter(
        X[y == 1, 0], X[y == 1, 1], marker="o", color="tab:blue", label=label("good", "好瓜")
    )
    plt.scatter(
        X[y == 0, 0], X[y == 0, 1], marker="x", color="tab:red", label=label("not good", "坏瓜")
    )
    for number, (density, sugar) in enumerate(X, start=1):
        plt.text(density + 0.008, sugar + 0.008, str(number), fontsize=8)
    plt.xlabel(label("density", "密度"))
    plt.ylabel(label("sugar content", "含糖率"))
    plt.title(title)
    plt.legend(loc="upper left")


def watermelon_logistic() -> None:
    X, y = _melons()
    plt.figure(figsize=(10, 4.4), layout="constrained")
    for panel, lam in enumerate([0.0, 0.01], start=1):
        weights, bias = fit_logistic(X, y, lam)
        w, b = _numbers(weights), _numbers(bias)[0]
        loss = _numbers(logistic_loss(X, y, w, b, lam))[0]
        wrong = np.flatnonzero((_numbers(predict_proba(X, w, b)) > 0.5) != y) + 1
        print(f"lam = {lam}: w = {w.round(2)}, b = {b:.2f}")
        print("   ", say("loss:", "损失："), f"{loss:.4f}")
        print("   ", say("melons misclassified:", "分错的瓜："), wrong)
        plt.subplot(1, 2, panel)
        title = label("Logistic regression", "对数几率回归") + f", λ = {lam}"
        _draw_melons(X, y, _numbers(predict_proba(_grid(), w, b)), title)
    plt.show()


def watermelon_lda() -> None:
    X, y = _melons()
    w = _numbers(fit_lda(X, y))
    w = w / np.linalg.norm(w) * np.sign(w[1])
    Sw, Sb = (_numbers(matrix).reshape(2, 2) for matrix in scatter_matrices(X, y))
    wrong = np.flatnonzero(_numbers(predict_lda(X, y, w, X)) != y) + 1
    print(say("unit direction:", "单位方向："), w.round(3))
    print(say("melons misclassified:", "分错的瓜："), wrong)

    plt.figure(figsize=(10, 4.4), layout="constrained")
    plt.subplot(1, 2, 1)
    _draw_melons(X, y, _numbers(predict_lda(X, y, w, _grid())), label("LDA", "线性判别分析"))
    plt.arrow(0.5, 0.3, *(0.12 * w), width=0.003, color="black")
    plt.text(0.525, 0.35, "w")
    plt.subplot(1, 2, 2)
    angles = np.radians(np.arange(181))
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    plt.plot(np.degrees(angles), [_numbers(fisher_criterion(v, Sw, Sb))[0] for v in directions])
    plt.axvline(np.degrees(np.arctan2(w[1], w[0])), color="black", linestyle="--", label="fit_lda")
    plt.xlabel(label("angle from the density axis (degrees)", "与密度轴的夹角（度）"))
    plt.ylabel("J(w)")
    plt.title(label("The criterion in every direction", "各个方向上的 J(w)"))
    plt.legend()
    plt.show()


def three_classes() -> None:
    rng = np.random.default_rng(3)
    y = np.repeat([0, 1, 2], 40)
    centres = np.array([[0, 0, 0, 0], [3, 0, -1, 1], [0, 3, 1, -2]])
    shared_noise = 5 * rng.normal(size=(len(y), 2)) @ [[1, 0, 1, 0], [0, 1, 0, 1]]
    X = centres[y] + shared_noise + 0.5 * rng.normal(size=(len(y), 4))
    W = _numbers(lda_projection(X, y, 2)).reshape(4, 2)

    plt.figure(figsize=(10, 4.4), layout="constrained")
    views = [
        (X[:, :2], label("Two of the four attributes", "四个属性中的前两个"), "x"),
        (X @ W, label("After lda_projection", "经 lda_projection 投影之后"), "z"),
    ]
    for panel, (points, title, axis) in enumerate(views, start=1):
        plt.subplot(1, 2, panel)
        for c, marker in enumerate("o^s"):
            across, up = points[y == c].T
            plt.scatter(across, up, marker=marker, label=label(f"class {c}", f"类别 {c}"))
        plt.xlabel(f"${axis}_1$")
        plt.ylabel(f"${axis}_2$")
        plt.title(title)
        plt.legend()
    plt.show()

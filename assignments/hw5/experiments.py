"""What the handout shows with the student's own functions."""

import matplotlib.pyplot as plt
import numpy as np

from autograder.checking.home.lab import label, read_table, say
from reference.clustering import assign_clusters, update_centers
from reference.mdp import evaluate_policy, greedy_policy, value_iteration


def _gridworld() -> tuple[np.ndarray, np.ndarray]:
    P, R = np.zeros((4, 25, 25)), np.zeros((4, 25, 25))
    for action, (down, right) in enumerate([(-1, 0), (1, 0), (0, -1), (0, 1)]):
        for state in range(25):
            row, column = state // 5 + down, state % 5 + right
            inside = 0 <= row < 5 and 0 <= column < 5
            ordinary = (5 * row + column, 0) if inside else (state, -1)
            target, reward = {1: (21, 10), 3: (13, 5)}.get(state, ordinary)
            P[action, state, target], R[action, state, target] = 1, reward
    return P, R


def melon_clusters() -> None:
    melons = read_table("watermelon_3.0_alpha.csv")
    X = np.column_stack([melons["密度"], melons["含糖率"]])
    good = melons["好瓜"] == "是"

    _, axes = plt.subplots(1, 2, figsize=(10, 4.2), sharey=True, layout="constrained")
    for axis, starts in zip(axes, [[0, 1, 2], [0, 8, 9]], strict=True):
        path = [X[starts]]
        for _ in range(10):
            labels = np.asarray(assign_clusters(X.copy(), path[-1].copy()), dtype=int).ravel()
            centers = update_centers(X.copy(), labels.copy(), path[-1].copy())
            path.append(np.asarray(centers, dtype=float).reshape(3, 2))
        for cluster, trail in enumerate(np.stack(path, axis=1)):
            axis.plot(*trail.T, ":", color=f"C{cluster}")
            axis.plot(*trail[-1], "+", color=f"C{cluster}", markersize=16, markeredgewidth=2)
        for point, cluster, is_good in zip(X, labels, good, strict=True):
            axis.plot(*point, "o", color=f"C{cluster}", fillstyle="full" if is_good else "none")
        error = ((X - path[-1][labels]) ** 2).sum()
        start = label("From melons {}, {}, {}", "从 {}、{}、{} 号瓜出发")
        axis.set_title(f"{start.format(*np.add(starts, 1))}: E = {error:.3f}")
        axis.set_xlabel(label("density", "密度"))
    axes[0].set_ylabel(label("sugar content", "含糖率"))
    plt.show()


def gridworld() -> None:
    random = evaluate_policy(*_gridworld(), np.full((25, 4), 0.25), 0.9)
    random = np.asarray(random, dtype=float).ravel()
    optimal = np.asarray(value_iteration(*_gridworld(), 0.9), dtype=float).ravel()
    actions = np.asarray(greedy_policy(*_gridworld(), optimal.copy(), 0.9), dtype=int).ravel()

    greedy = evaluate_policy(*_gridworld(), np.eye(4)[actions], 0.9)
    gap = abs(np.asarray(greedy, dtype=float).ravel() - optimal).max()
    print(
        say("The greedy policy's values differ from V* by", "贪心策略的值与 V* 相差"), f"{gap:.4f}"
    )

    panels = [
        (label("Values of the random policy", "随机策略的值"), random, np.char.mod("%.1f", random)),
        (label("Optimal values", "最优值"), optimal, np.char.mod("%.1f", optimal)),
        (label("An optimal policy", "一个最优策略"), optimal, np.array(list("↑↓←→"))[actions]),
    ]
    _, axes = plt.subplots(1, 3, figsize=(11, 3.9), layout="constrained")
    for axis, (title, values, texts) in zip(axes, panels, strict=True):
        axis.imshow(values.reshape(5, 5), cmap="YlGn", alpha=0.6)
        for state, text in enumerate(texts):
            axis.text(state % 5, state // 5, text, ha="center", va="center", fontsize=13)
        for state, name in {1: "A", 3: "B", 21: "A'", 13: "B'"}.items():
            axis.text(state % 5 - 0.45, state // 5 - 0.45, name, va="top", color="C3")
        axis.set(title=title, xticks=[], yticks=[])
    plt.show()

"""The two steps of k-means."""

import numpy as np


def assign_clusters(X: np.ndarray, centers: np.ndarray) -> np.ndarray:
    """For each row of X, the number (from 0) of the nearest centre, by Euclidean distance.

    X is (m, d) and centers is (k, d). Return (m,). On a tie, any of the tied centres is right.

    zh: 对 X 的每一行，返回欧氏距离最近的簇中心的编号（从 0 开始）。

    X 为 (m, d)，centers 为 (k, d)。返回 (m,)。距离并列最近时，任取其一。
    """
    return np.argmin(np.linalg.norm(X[:, None] - centers, axis=2), axis=1)


def update_centers(X: np.ndarray, labels: np.ndarray, centers: np.ndarray) -> np.ndarray:
    """The new centres: each cluster's mean. An empty cluster keeps its old centre.

    X is (m, d), labels is (m,) with cluster numbers in 0..k-1, and centers is (k, d).
    Return (k, d).

    zh: 新的簇中心：各簇样本的均值向量。空簇保留原来的中心。

    X 为 (m, d)；labels 为 (m,)，是 0..k-1 中的簇编号；centers 为 (k, d)。返回 (k, d)。
    """
    updated = centers.astype(float)
    for cluster in np.unique(labels):
        updated[cluster] = X[labels == cluster].mean(axis=0)
    return updated

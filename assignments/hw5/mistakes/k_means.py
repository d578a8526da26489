"""Mistakes in the two steps of k-means."""

import numpy as np
from numpy import ndarray as Array

from reference.clustering import assign_clusters, update_centers


def farthest_centre(X: Array, centers: Array) -> Array:
    """You choose the farthest centre. A distance is not a score: smaller is better.
    zh: 你选的是最远的簇中心。距离不是得分，越小越好。"""
    return np.linalg.norm(X[:, None] - centers, axis=2).argmax(axis=1)


def manhattan(X: Array, centers: Array) -> Array:
    """You add up absolute differences. That is the Manhattan distance, not the Euclidean.
    zh: 你把各坐标之差的绝对值相加了。这是曼哈顿距离，不是欧氏距离。"""
    return abs(X[:, None] - centers).sum(axis=2).argmin(axis=1)


def signed_differences(X: Array, centers: Array) -> Array:
    """You add the differences before squaring them, so that opposite signs cancel.
    zh: 你先把各坐标之差相加再平方，正负差值互相抵消了。"""
    return ((X[:, None] - centers).sum(axis=2) ** 2).argmin(axis=1)


def nearest_row_per_centre(X: Array, centers: Array) -> Array:
    """You find each centre's nearest point. The question is each point's nearest centre.
    zh: 你求的是离每个簇中心最近的点，而题目要的是离每个点最近的簇中心。"""
    return assign_clusters(centers, X)


def largest_inner_product(X: Array, centers: Array) -> Array:
    """You compare inner products. They rank centres by distance only if all are equally long.
    zh: 你比较的是内积。只有各簇中心的长度相同时，内积才能代替距离。"""
    return (X @ centers.T).argmax(axis=1)


def empty_is_nan(X: Array, labels: Array, centers: Array) -> Array:
    """An empty cluster has no mean, and yours becomes NaN. It should keep its centre.
    zh: 空簇没有均值，你的结果成了 NaN。空簇应保留原来的中心。"""
    return update_centers(X, labels, np.full_like(centers, np.nan))


def empty_is_zero(X: Array, labels: Array, centers: Array) -> Array:
    """Your empty clusters move to the origin. They should keep their centres.
    zh: 你的空簇被移到了原点。空簇应保留原来的中心。"""
    return update_centers(X, labels, np.zeros_like(centers))


def empty_is_dropped(X: Array, labels: Array, centers: Array) -> Array:
    """You return only the clusters that occur in labels. Empty ones need their rows too.
    zh: 你只返回了 labels 中出现过的簇。空簇也要各占一行。"""
    return update_centers(X, labels, centers)[np.unique(labels)]


def mean_of_all_entries(X: Array, labels: Array, centers: Array) -> Array:
    """You average over the columns too, so all of a centre's coordinates come out equal.
    zh: 你把各列也一起平均了，所以簇中心的各个坐标都相等。"""
    return update_centers(X.mean(axis=1, keepdims=True), labels, centers)


def median(X: Array, labels: Array, centers: Array) -> Array:
    """You take each cluster's median. It is the mean that minimises the squared distances.
    zh: 你取的是各簇的中位数。使平方距离之和最小的是均值。"""
    for cluster in np.unique(labels):
        centers[cluster] = np.median(X[labels == cluster], axis=0)
    return centers


def assigns_again(X: Array, labels: Array, centers: Array) -> Array:
    """You assign the points afresh. This step must use the labels that it is given.
    zh: 你重新划分了样本。这一步必须使用传入的 labels。"""
    return update_centers(X, assign_clusters(X, centers), centers)

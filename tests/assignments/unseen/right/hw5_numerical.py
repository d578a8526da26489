"""A right hw5 in the numerical style, model-written from the contract alone."""

import numpy as np


def assign_clusters(X, centers):
    mean, scale = X.mean(0), X.std() or 1
    X, centers = (X - mean) / scale, (centers - mean) / scale
    return np.argmax(X @ centers.T - (centers**2).sum(1) / 2, axis=1).astype(np.uint16)


def update_centers(X, labels, centers):
    return (
        centers + np.linalg.lstsq(np.eye(len(centers))[labels], X - centers[labels], rcond=None)[0]
    )


def action_values(P, R, V, gamma):
    return np.average(R + gamma * V.astype(np.longdouble), weights=P, axis=2).T


def evaluate_policy(P, R, policy, gamma):
    """The Neumann series, by repeated squaring."""
    M, V = gamma * (policy.T[:, :, None] * P).sum(0), (policy.T * (P * R).sum(2)).sum(0)
    for _ in range(10):
        V, M = V + M @ V, M @ M
    return V


def value_iteration(P, R, gamma):
    """Policy iteration."""
    actions = np.zeros(P.shape[1], int)
    while True:
        V = evaluate_policy(P, R, np.eye(len(P))[actions], gamma)
        Q = action_values(P, R, V, gamma)
        better = Q.max(1) > Q[np.arange(len(V)), actions] + 1e-8
        if not better.any():
            return V
        actions[better] = Q.argmax(1)[better]


def greedy_policy(P, R, V, gamma):
    return np.argsort(action_values(P, R, V - V.mean(), gamma), axis=1)[:, -1]

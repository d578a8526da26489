"""A right hw5 in the vectorised style, model-written from the contract alone."""

import numpy as np


def assign_clusters(X, centers):
    return np.linalg.norm(X[:, None] - centers, axis=2).argmin(1)


def update_centers(X, labels, centers):
    member = labels == np.arange(len(centers))[:, None]
    count = member.sum(1, keepdims=True)
    return np.where(count > 0, member @ X / np.maximum(count, 1), centers)


def action_values(P, R, V, gamma):
    return np.einsum("ast,ast->sa", P, R + gamma * V)


def evaluate_policy(P, R, policy, gamma):
    return np.linalg.solve(
        np.eye(len(policy)) - gamma * np.einsum("sa,ast->st", policy, P),
        np.einsum("sa,ast,ast->s", policy, P, R),
    )


def value_iteration(P, R, gamma):
    V = np.zeros(P.shape[1])
    while True:
        V, old = action_values(P, R, V, gamma).max(1), V
        if np.abs(V - old).max() < 1e-6:
            return V


def greedy_policy(P, R, V, gamma):
    return action_values(P, R, V, gamma).argmax(1)

"""A right hw5 in the textbook style, model-written from the contract alone."""

import numpy as np


def assign_clusters(X, centers):
    return np.argmin((X**2).sum(1)[:, None] - 2 * X @ centers.T + (centers**2).sum(1), axis=1)


def update_centers(X, labels, centers):
    for j in np.unique(labels):
        centers[j] = X[labels == j].sum(0) / np.sum(labels == j)
    return centers


def action_values(P, R, V, gamma):
    return ((P * R).sum(2) + gamma * P.dot(V)).T


def evaluate_policy(P, R, policy, gamma):
    V = np.zeros(len(policy))
    for _ in range(1000):
        V = (policy * action_values(P, R, V, gamma)).sum(1)
    return V


def value_iteration(P, R, gamma):
    """Sweeps in place, until the textbook bound promises 1e-4."""
    V = np.zeros(P.shape[1])
    while True:
        delta = 0
        for s in range(len(V)):
            old, V[s] = V[s], action_values(P, R, V, gamma)[s].max()
            delta = max(delta, abs(old - V[s]))
        if gamma * delta < 1e-4 * (1 - gamma):
            return V


def greedy_policy(P, R, V, gamma):
    V *= gamma
    R += V
    P *= R
    return P.sum(2).argmax(0)

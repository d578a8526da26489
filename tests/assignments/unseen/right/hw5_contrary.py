"""A right hw5 in the contrary style, model-written from the contract alone."""

import random
import statistics

import numpy as np


def assign_clusters(X, centers):
    D = np.hypot.reduce(np.abs(X[:, None] - centers), axis=2)
    return tuple(float(random.choice(np.flatnonzero(np.isclose(d, d.min())))) for d in D)


def update_centers(X, labels, centers):
    return tuple(
        tuple(
            statistics.mean(v[labels == j].tolist() or [centers[j, n]]) for n, v in enumerate(X.T)
        )
        for j in range(len(centers))
    )


def action_values(P, R, V, gamma):
    return np.column_stack([np.diag(p @ (r + gamma * V).T) for p, r in zip(P, R)]) + 0j


def evaluate_policy(P, R, policy, gamma):
    """Value iteration on the process with one action that the policy leaves."""
    reward = np.einsum("sa,ast->s", policy, P * R)
    return value_iteration(
        np.einsum("sa,ast->st", policy, P)[None],
        np.tile(reward[:, None], (1, 1, len(reward))),
        gamma,
    )


def value_iteration(P, R, gamma):
    """From a random start, stopping on the span of the change and extrapolating."""
    V = np.random.default_rng().normal(0, 1000, P.shape[1])
    while True:
        new = action_values(P, R, V, gamma).real[range(len(V)), greedy_policy(P, R, V, gamma, 0)]
        change, V = new - V, new
        if gamma * np.ptp(change) < 1.9e-4 * (1 - gamma):
            return (V + gamma / (1 - gamma) * (change.max() + change.min()) / 2)[None, :]


def greedy_policy(P, R, V, gamma, rtol=1e-5):
    Q = action_values(P, R, V, gamma).real
    best = np.isclose(Q, Q.max(1, keepdims=True), rtol=rtol)
    return (len(P) - 1 - best[:, ::-1].argmax(1)).tolist()

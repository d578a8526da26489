"""A right solution of hw5, model-written, in whole-array NumPy."""

import numpy as np


def assign_clusters(X, centers):
    return ((centers**2).sum(axis=1) - 2 * X @ centers.T).argmin(axis=1)


def update_centers(X, labels, centers):
    member = np.eye(len(centers))[labels]
    sizes = member.sum(axis=0)[:, None]
    return np.where(sizes > 0, member.T @ X / np.maximum(sizes, 1), centers)


def action_values(P, R, V, gamma):
    return np.einsum("ast,ast->sa", P, R) + gamma * (P @ V).T


def evaluate_policy(P, R, policy, gamma):
    states = len(policy)
    rewards = (policy * action_values(P, R, np.zeros(states), gamma)).sum(axis=1)
    moves = (policy.T[:, :, None] * P).sum(axis=0)
    return np.linalg.inv(np.identity(states) - gamma * moves) @ rewards


def value_iteration(P, R, gamma):
    # Policy iteration finds the same values in a few steps.
    V = np.zeros(P.shape[1])
    for _ in range(100):
        policy = np.eye(len(P))[action_values(P, R, V, gamma).argmax(axis=1)]
        V, old = evaluate_policy(P, R, policy, gamma), V
        if np.abs(V - old).max() < 1e-8:
            break
    return V


def greedy_policy(P, R, V, gamma):
    return np.argsort(action_values(P, R, V, gamma), axis=1)[:, -1]

"""A right hw5 in the loops style, model-written from the contract alone."""

import math

import numpy as np


def assign_clusters(X, centers):
    return [[min(range(len(centers)), key=lambda j: math.dist(row, centers[j]))] for row in X]


def update_centers(X, labels, centers):
    out = []
    for j in range(len(centers)):
        rows = [X[i] for i in range(len(X)) if labels[i] == j]
        out.append([sum(column) / len(rows) for column in zip(*rows)] if rows else list(centers[j]))
    return np.matrix(out)


def action_values(P, R, V, gamma):
    Q = [[0.0] * len(P) for _ in V]
    for s in range(len(V)):
        for a in range(len(P)):
            for t in range(len(V)):
                Q[s][a] += P[a][s][t] * (R[a][s][t] + gamma * V[t])
    return Q


def evaluate_policy(P, R, policy, gamma):
    V = [0.0] * len(policy)
    while True:
        Q = action_values(P, R, V, gamma)
        new = [sum(policy[s][a] * Q[s][a] for a in range(len(P))) for s in range(len(V))]
        if max(abs(u - v) for u, v in zip(new, V)) < 1e-8:
            return np.matrix(new).T
        V = new


def value_iteration(P, R, gamma):
    V = [0.0] * len(P[0])
    for _ in range(10000):
        new = [max(row) for row in action_values(P, R, V, gamma)]
        if math.dist(new, V) < 1e-10:
            break
        V = new
    return V


def greedy_policy(P, R, V, gamma):
    return [row.index(max(row)) for row in action_values(P, R, V, gamma)]

"""A right solution of hw5, model-written, in plain loops with lists and np.matrix."""

import math

import numpy as np


def assign_clusters(X, centers):
    labels = []
    for x in X:
        best, least = None, math.inf
        for j, center in enumerate(centers):
            distance = math.dist(x, center)
            if distance <= least:
                best, least = j, distance
        labels.append(best)
    return labels


def update_centers(X, labels, centers):
    for j in range(len(centers)):
        members = [x for x, label in zip(X, labels) if label == j]
        if members:
            centers[j] = [sum(column) / len(members) for column in zip(*members)]
    return np.matrix(centers)


def one_action_value(P, R, V, gamma, s, a):
    total = 0
    for t in range(len(V)):
        total += P[a][s][t] * (R[a][s][t] + gamma * V[t])
    return total


def action_values(P, R, V, gamma):
    return [[one_action_value(P, R, V, gamma, s, a) for a in range(len(P))] for s in range(len(V))]


def evaluate_policy(P, R, policy, gamma):
    V = [0.0] * len(policy)
    while True:
        Q = action_values(P, R, V, gamma)
        new = [sum(chance * q for chance, q in zip(policy[s], Q[s])) for s in range(len(V))]
        if max(abs(after - before) for after, before in zip(new, V)) < 1e-10:
            return new
        V = new


def value_iteration(P, R, gamma):
    V, change = [0.0] * len(P[0]), math.inf
    while change > 1e-12:
        change = 0
        for s in range(len(V)):
            best = max(one_action_value(P, R, V, gamma, s, a) for a in range(len(P)))
            change = max(change, abs(best - V[s]))
            V[s] = best
    return np.matrix(V).T


def greedy_policy(P, R, V, gamma):
    return [max(range(len(P)), key=lambda a: (row[a], a)) for row in action_values(P, R, V, gamma)]

"""Subtly wrong answers to hw5, written by a model from the contract alone.

Each is named QUESTION__what_is_wrong, and breaks the contract on some valid input. A comment marks
where a second batch, not written blind, begins.
"""

import numpy as np


def _squares(X, centers):
    return ((X[:, None] - centers) ** 2).sum(2)


def _means(X, labels, centers, average=np.mean, least=1):
    groups = [X[labels == j] for j in range(len(centers))]
    return np.array(
        [average(G, axis=0) if len(G) >= least else centers[j] for j, G in enumerate(groups)]
    )


def _q(P, R, V, gamma):
    return (P * (R + gamma * V)).sum(2).T


def _evaluate(P, R, policy, gamma):
    moves = np.einsum("sa,ast->st", policy, P)
    return np.linalg.solve(
        np.eye(len(moves)) - gamma * moves, np.einsum("sa,ast,ast->s", policy, P, R)
    )


def _iterate(step, n, sweeps=2000, done=lambda new, old: np.abs(new - old).max() < 1e-8):
    V = np.zeros(n)
    for _ in range(sweeps):
        V, old = step(V), V
        if done(V, old):
            break
    return V


def _optimal(P, R, gamma, **options):
    return _iterate(lambda V: _q(P, R, V, gamma).max(1), P.shape[1], **options)


def _follow(P, R, policy, gamma, **options):
    return _iterate(lambda V: (policy * _q(P, R, V, gamma)).sum(1), P.shape[1], **options)


def assign_clusters__best_starts_at_a_billion(X, centers):
    return np.minimum(_squares(X, centers), 1e9).argmin(1)


def assign_clusters__distances_rounded(X, centers):
    return _squares(X, centers).round(8).argmin(1)


def assign_clusters__zero_distance_skipped(X, centers):
    D = _squares(X, centers)
    return np.where(D == 0, np.inf, D).argmin(1)


def assign_clusters__first_three_columns(X, centers):
    return _squares(X[:, :3], centers[:, :3]).argmin(1)


def assign_clusters__single_precision_expansion(X, centers):
    X, centers = X.astype(np.float32), centers.astype(np.float32)
    return ((centers**2).sum(1) - 2 * X @ centers.T).argmin(1)


def update_centers__one_row_cluster_is_empty(X, labels, centers):
    return _means(X, labels, centers, least=2)


def update_centers__zero_mean_is_empty(X, labels, centers):
    new = _means(X, labels, centers)
    return np.where(new.any(1, keepdims=True), new, centers)


def update_centers__small_move_ignored(X, labels, centers):
    new = _means(X, labels, centers)
    return np.where(np.abs(new - centers) < 1e-4, centers, new)


def update_centers__duplicate_rows_dropped(X, labels, centers):
    return _means(X, labels, centers, lambda G, axis: np.unique(G, axis=0).mean(axis))


def update_centers__rounded(X, labels, centers):
    return _means(X, labels, centers).round(8)


def action_values__zero_gamma_gets_default(P, R, V, gamma):
    return _q(P, R, V, gamma or 0.9)


def action_values__rare_moves_skipped(P, R, V, gamma):
    return _q(np.where(P > 1e-4, P, 0), R, V, gamma)


def action_values__square_not_transposed(P, R, V, gamma):
    Q = _q(P, R, V, gamma)
    return Q.T if len(Q) == len(P) else Q


def action_values__absorbing_state_is_terminal(P, R, V, gamma):
    return _q(P, R, V * (np.einsum("ass->as", P).min(0) < 1), gamma)


def action_values__rounded(P, R, V, gamma):
    return _q(P, R, V, gamma).round(6)


def evaluate_policy__three_hundred_sweeps(P, R, policy, gamma):
    return _follow(P, R, policy, gamma, sweeps=300)


def evaluate_policy__stops_at_1e_minus_5(P, R, policy, gamma):
    return _follow(P, R, policy, gamma, done=lambda new, old: np.abs(new - old).max() < 1e-5)


def evaluate_policy__stops_when_mean_settles(P, R, policy, gamma):
    return _follow(P, R, policy, gamma, done=lambda new, old: abs(np.mean(new - old)) < 1e-9)


def evaluate_policy__rare_actions_skipped(P, R, policy, gamma):
    return _evaluate(P, R, np.where(policy > 1e-3, policy, 0), gamma)


def evaluate_policy__absorbing_state_is_terminal(P, R, policy, gamma):
    return _evaluate(P, R * (np.einsum("ass->as", P).min(0) < 1)[:, None], policy, gamma)


def value_iteration__three_hundred_sweeps(P, R, gamma):
    return _optimal(P, R, gamma, sweeps=300)


def value_iteration__stops_at_1e_minus_5(P, R, gamma):
    return _optimal(P, R, gamma, done=lambda new, old: np.abs(new - old).max() < 1e-5)


def value_iteration__stops_when_one_state_settles(P, R, gamma):
    return _optimal(P, R, gamma, done=lambda new, old: np.abs(new - old).min() < 1e-10)


def value_iteration__stops_when_nothing_rises(P, R, gamma):
    return _optimal(P, R, gamma, done=lambda new, old: (new - old).max() < 1e-9)


def value_iteration__best_starts_at_minus_a_thousand(P, R, gamma):
    return _iterate(lambda V: _q(P, R, V, gamma).max(1, initial=-1000), P.shape[1])


def greedy_policy__values_rounded(P, R, V, gamma):
    return _q(P, R, V, gamma).round(3).argmax(1)


def greedy_policy__zero_gamma_gets_default(P, R, V, gamma):
    return _q(P, R, V, gamma or 0.9).argmax(1)


def greedy_policy__at_most_four_actions(P, R, V, gamma):
    return _q(P, R, V, gamma)[:, :4].argmax(1)


def greedy_policy__best_starts_at_minus_a_thousand(P, R, V, gamma):
    return np.maximum(_q(P, R, V, gamma), -1000).argmax(1)


def greedy_policy__ties_summed(P, R, V, gamma):
    Q = _q(P, R, V, gamma)
    return (Q.max(1, keepdims=True) == Q) @ np.arange(len(P))


# Those below were written with the cases in view, and slipped through them at first.


def assign_clusters__zero_centre_is_unused(X, centers):
    return np.where(centers.any(1), _squares(X, centers), np.inf).argmin(1)


def assign_clusters__first_ten_columns(X, centers):
    return _squares(X[:, :10], centers[:, :10]).argmin(1)


def update_centers__zero_entries_are_missing(X, labels, centers):
    return _means(
        X, labels, centers, lambda G, axis: G.sum(axis) / np.maximum((G != 0).sum(axis), 1)
    )


def action_values__rewards_of_impossible_moves_count(P, R, V, gamma):
    return _q(P, R, V, gamma) + (R * (P == 0)).sum(2).T


def action_values__rare_moves_skipped_below_1e_minus_6(P, R, V, gamma):
    return _q(np.where(P > 1e-6, P, 0), R, V, gamma)


def evaluate_policy__rewards_of_impossible_moves_count(P, R, policy, gamma):
    sure = P.max(2, keepdims=True) == 1
    return _evaluate(P, np.where(sure, R.sum(2, keepdims=True), R), policy, gamma)


def evaluate_policy__first_states_policy_if_deterministic(P, R, policy, gamma):
    return _evaluate(
        P, R, policy[[0] * len(policy)] if (policy.max(1) == 1).all() else policy, gamma
    )


def evaluate_policy__at_most_ten_states(P, R, policy, gamma):
    return _evaluate(P, R, policy, gamma)[:10]


def value_iteration__rewards_of_impossible_moves_count(P, R, gamma):
    sure = P.max(2, keepdims=True) == 1
    return _optimal(P, np.where(sure, R.sum(2, keepdims=True), R), gamma)


def value_iteration__staying_put_is_forbidden(P, R, gamma):
    stay = np.einsum("ass->sa", P) == 1
    stay &= ~stay.all(1, keepdims=True)
    return _iterate(lambda V: np.where(stay, -np.inf, _q(P, R, V, gamma)).max(1), P.shape[1])


def greedy_policy__staying_put_is_forbidden(P, R, V, gamma):
    stay = np.einsum("ass->sa", P) == 1
    stay &= ~stay.all(1, keepdims=True)
    return np.where(stay, -np.inf, _q(P, R, V, gamma)).argmax(1)


def greedy_policy__zero_value_skipped(P, R, V, gamma):
    Q = _q(P, R, V, gamma)
    return np.where(Q == 0, -np.inf, Q).argmax(1)


def action_values__nearly_certain_is_certain(P, R, V, gamma):
    P = np.where(P.max(2, keepdims=True) > 0.999, P.round(), P)
    return (P * (R + gamma * V)).sum(2).T


def evaluate_policy__nearly_certain_policy_rounded(P, R, policy, gamma):
    policy = np.where(policy.max(1, keepdims=True) > 0.99, policy.round(), policy)
    T, r = np.einsum("sa,ast->st", policy, P), np.einsum("sa,ast->s", policy, P * R)
    return np.linalg.solve(np.eye(len(T)) - gamma * T, r)


def greedy_policy__first_close_to_best(P, R, V, gamma):
    Q = (P * (R + gamma * V)).sum(2).T
    return np.isclose(Q, Q.max(1, keepdims=True)).argmax(1)


def greedy_policy__absorbing_state_is_terminal(P, R, V, gamma):
    Q = (P * (R + gamma * V * (np.einsum("ass->s", P) < len(P)))).sum(2).T
    return Q.argmax(1)


def greedy_policy__zero_gamma_defaulted(P, R, V, gamma):
    Q = (P * (R + (gamma or 0.9) * V)).sum(2).T
    return Q.argmax(1)

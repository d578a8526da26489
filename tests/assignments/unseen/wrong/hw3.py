"""Subtly wrong answers to hw3, written by a model from the contract alone.

Each is named QUESTION__what_is_wrong, and breaks the contract on some valid input. A comment marks
where a second batch, not written blind, begins.
"""

import numpy as np


def _ones(X):
    return np.column_stack([X, np.ones(len(X))])


def _split(theta):
    return theta[:-1], theta[-1]


def _sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))


def _nll(z, y):
    return np.logaddexp(0, np.where(y == 1, -z, z))


def _gradient(X, r, w, lam):
    return X.T @ r / len(X) + 2 * lam * w, r.mean()


def _curvature(z):
    return _sigmoid(z) * _sigmoid(-z)


def _hessian(X, s, lam):
    return _ones(X).T * s @ _ones(X) / len(X) + np.diag([2.0 * lam] * X.shape[1] + [0])


def _newton(X, y, lam, steps=50, jitter=0.0, tol=1e-11, limit=np.inf, invert=np.linalg.inv):
    theta = np.zeros(X.shape[1] + 1)
    for _ in range(steps):
        z = _ones(X) @ theta
        g = np.append(*_gradient(X, _sigmoid(z) - y, theta[:-1], lam))
        if np.abs(g).max() < tol:
            break
        H = _hessian(X, _curvature(z), lam) + jitter * np.eye(len(theta))
        theta = np.clip(theta - invert(H) @ g, -limit, limit)
    return _split(theta)


def _scatter(X):
    return (X - X.mean(0)).T @ (X - X.mean(0))


def _within(X, y):
    return sum(_scatter(X[y == c]) for c in np.unique(y))


def _gap(X, y):
    return X[y == 0].mean(0) - X[y == 1].mean(0)


def _between(X, y, weight=len, mu=None):
    mu = X.mean(0) if mu is None else mu
    groups = [X[y == c] for c in np.unique(y)]
    return sum(weight(G) * np.outer(G.mean(0) - mu, G.mean(0) - mu) for G in groups)


def _leading(M, n):
    values, vectors = np.linalg.eig(M)
    return vectors[:, np.argsort(-values.real)[:n]].real


def _nearer(z, z0, z1):
    return (np.abs(z - z1) < np.abs(z - z0)).astype(int)


def sigmoid__clipped_at_ten(z):
    return _sigmoid(np.clip(z, -10, 10))


def sigmoid__clipped_at_fifteen(z):
    return _sigmoid(np.clip(z, -15, 15))


def sigmoid__zero_left_out(z):
    return (z > 0) * _sigmoid(z) + (z < 0) * _sigmoid(z)


def sigmoid__branches_multiplied(z):
    return (z >= 0) / (1 + np.exp(-z)) + (z < 0) * np.exp(z) / (1 + np.exp(z))


def sigmoid__shifted_by_maximum(z):
    top = max(z.max(), 0)
    return np.exp(z - top) / (np.exp(z - top) + np.exp(-top))


def predict_proba__square_is_transposed(X, w, b):
    return _sigmoid((w @ X if len(X) == len(w) else X @ w) + b)


def predict_proba__clipped(X, w, b):
    return np.clip(_sigmoid(X @ w + b), 1e-5, 1 - 1e-5)


def predict_proba__overflows(X, w, b):
    e = np.exp(X @ w + b)
    return e / (1 + e)


def predict_proba__clipped_before_bias(X, w, b):
    return _sigmoid(np.clip(X @ w, -50, 50) + b)


def predict_proba__small_weights_pruned(X, w, b):
    return _sigmoid(X @ np.where(np.abs(w) < 1e-4, 0, w) + b)


def logistic_loss__scores_clipped_at_709(X, y, w, b, lam):
    return _nll(np.clip(X @ w + b, -709, 709), y).mean() + lam * w @ w


def logistic_loss__hinge_beyond_ten(X, y, w, b, lam):
    z = (X @ w + b) * (1 - 2 * y)
    return np.where(np.abs(z) > 10, np.maximum(z, 0), np.logaddexp(0, z)).mean() + lam * w @ w


def logistic_loss__stable_on_one_side(X, y, w, b, lam):
    z = X @ w + b
    return np.mean(np.log1p(np.exp(-z)) + (1 - y) * z) + lam * w @ w


def logistic_loss__lam_capped_at_one(X, y, w, b, lam):
    return _nll(X @ w + b, y).mean() + min(lam, 1) * w @ w


def logistic_loss__longer_side_is_m(X, y, w, b, lam):
    return _nll(X @ w + b, y).sum() / max(X.shape) + lam * w @ w


def logistic_gradient__clipped(X, y, w, b, lam):
    dw, db = _gradient(X, _sigmoid(X @ w + b) - y, w, lam)
    return np.clip(dw, -100, 100), db


def logistic_gradient__probabilities_clipped(X, y, w, b, lam):
    return _gradient(X, np.clip(_sigmoid(X @ w + b), 1e-5, 1 - 1e-5) - y, w, lam)


def logistic_gradient__overflows(X, y, w, b, lam):
    e = np.exp(X @ w + b)
    return _gradient(X, e / (1 + e) - y, w, lam)


def logistic_gradient__square_not_transposed(X, y, w, b, lam):
    return _gradient(X.T if len(X) == len(w) else X, _sigmoid(X @ w + b) - y, w, lam)


def logistic_gradient__zero_lam_gets_default(X, y, w, b, lam):
    return _gradient(X, _sigmoid(X @ w + b) - y, w, lam or 1e-6)


def logistic_hessian__jitter(X, w, b, lam):
    return _hessian(X, _curvature(X @ w + b), lam) + 1e-8 * np.eye(len(w) + 1)


def logistic_hessian__curvature_floored(X, w, b, lam):
    return _hessian(X, np.maximum(_curvature(X @ w + b), 1e-6), lam)


def logistic_hessian__overflows(X, w, b, lam):
    e = np.exp(X @ w + b)
    return _hessian(X, e / (1 + e) ** 2, lam)


def logistic_hessian__longer_side_is_m(X, w, b, lam):
    return _hessian(X, _curvature(X @ w + b) * len(X) / max(X.shape), lam)


def logistic_hessian__lam_capped_at_one(X, w, b, lam):
    return _hessian(X, _curvature(X @ w + b), min(lam, 1))


def fit_logistic__seven_steps(X, y, lam):
    return _newton(X, y, lam, steps=7)


def fit_logistic__damped_hessian(X, y, lam):
    return _newton(X, y, lam, jitter=1e-5)


def fit_logistic__lam_floored(X, y, lam):
    return _newton(X, y, max(lam, 1e-8))


def fit_logistic__loose_tolerance(X, y, lam):
    return _newton(X, y, lam, tol=1e-4)


def fit_logistic__weights_clipped(X, y, lam):
    return _newton(X, y, lam, limit=100)


def scatter_matrices__covariance_of_one_row(X, y):
    return sum(np.atleast_2d(np.cov(X[y == c].T)) * (np.sum(y == c) - 1) for c in (0, 1)), np.outer(
        _gap(X, y), _gap(X, y)
    )


def scatter_matrices__jitter(X, y):
    return _within(X, y) + 1e-8 * np.eye(X.shape[1]), np.outer(_gap(X, y), _gap(X, y))


def scatter_matrices__rounded(X, y):
    return _within(X, y).round(8), np.outer(_gap(X, y), _gap(X, y)).round(8)


def scatter_matrices__duplicate_rows_dropped(X, y):
    keep = np.unique(np.column_stack([X, y]), axis=0, return_index=True)[1]
    X, y = X[keep], y[keep]
    return _within(X, y), np.outer(_gap(X, y), _gap(X, y))


def scatter_matrices__single_precision(X, y):
    X = X.astype(np.float32)
    return _within(X, y), np.outer(_gap(X, y), _gap(X, y))


def fisher_criterion__epsilon_added(w, Sw, Sb):
    return w @ Sb @ w / (w @ Sw @ w + 1e-12)


def fisher_criterion__denominator_floored(w, Sw, Sb):
    return w @ Sb @ w / max(w @ Sw @ w, 1e-10)


def fisher_criterion__rounded(w, Sw, Sb):
    return np.round(w @ Sb @ w / (w @ Sw @ w), 8)


def fisher_criterion__capped(w, Sw, Sb):
    return min(w @ Sb @ w / (w @ Sw @ w), 1000)


def fisher_criterion__normalised_by_first_weight(w, Sw, Sb):
    w = w / w[0]
    return w @ Sb @ w / (w @ Sw @ w)


def fit_lda__jitter(X, y):
    return np.linalg.solve(_within(X, y) + 1e-8 * np.eye(X.shape[1]), _gap(X, y))


def fit_lda__loose_cutoff(X, y):
    return np.linalg.pinv(_within(X, y), 1e-5) @ _gap(X, y)


def fit_lda__small_determinant_is_singular(X, y):
    Sw = _within(X, y)
    return _gap(X, y) if np.linalg.det(Sw) < 1e-10 else np.linalg.solve(Sw, _gap(X, y))


def fit_lda__covariance_of_one_row(X, y):
    return np.linalg.solve(
        sum(np.atleast_2d(np.cov(X[y == c].T)) * (np.sum(y == c) - 1) for c in (0, 1)), _gap(X, y)
    )


def fit_lda__rounded(X, y):
    return np.linalg.solve(_within(X, y), _gap(X, y)).round(8)


def predict_lda__medians(X, y, w, X_new):
    return _nearer(X_new @ w, np.median(X[y == 0] @ w), np.median(X[y == 1] @ w))


def predict_lda__tie_gives_a_half(X, y, w, X_new):
    z = X_new @ w
    return (1 + np.sign(np.abs(z - X[y == 0].mean(0) @ w) - np.abs(z - X[y == 1].mean(0) @ w))) / 2


def predict_lda__close_is_class_zero(X, y, w, X_new):
    z = X_new @ w
    return np.abs(z - X[y == 1].mean(0) @ w) < np.abs(z - X[y == 0].mean(0) @ w) - 1e-6


def predict_lda__square_is_transposed(X, y, w, X_new):
    return _nearer(
        w @ X_new if len(X_new) == len(w) else X_new @ w,
        X[y == 0].mean(0) @ w,
        X[y == 1].mean(0) @ w,
    )


def predict_lda__one_row_class_squeezed(X, y, w, X_new):
    return _nearer(X_new @ w, *[np.sum(np.squeeze(X[y == c]).mean(0) * w) for c in (0, 1)])


def lda_projection__jitter(X, y, n_components):
    return _leading(
        np.linalg.solve(_within(X, y) + 1e-6 * np.eye(X.shape[1]), _between(X, y)), n_components
    )


def lda_projection__negative_labels_dropped(X, y, n_components):
    X, y = X[y >= 0], y[y >= 0]
    return _leading(np.linalg.solve(_within(X, y), _between(X, y)), n_components)


def lda_projection__one_row_class_skipped(X, y, n_components):
    keep = (y[:, None] == y).sum(1) > 1
    X, y = X[keep], y[keep]
    return _leading(np.linalg.solve(_within(X, y), _between(X, y)), n_components)


def lda_projection__at_most_three_components(X, y, n_components):
    return _leading(np.linalg.solve(_within(X, y), _between(X, y)), min(n_components, 3))


def lda_projection__loose_cutoff(X, y, n_components):
    return _leading(np.linalg.pinv(_within(X, y), 1e-5) @ _between(X, y), n_components)


# Those below were written with the cases in view, and slipped through them at first.


def predict_proba__zero_weights_give_a_half(X, w, b):
    return _sigmoid(X @ w + b * w.any())


def logistic_loss__tiny_lam_ignored(X, y, w, b, lam):
    return _nll(X @ w + b, y).mean() + (lam > 1e-4) * lam * w @ w


def logistic_gradient__tiny_lam_ignored(X, y, w, b, lam):
    return _gradient(X, _sigmoid(X @ w + b) - y, w, lam * (lam > 1e-4))


def logistic_hessian__tiny_lam_ignored(X, w, b, lam):
    return _hessian(X, _curvature(X @ w + b), lam * (lam > 1e-4))


def fit_logistic__lam_capped_at_one(X, y, lam):
    return _newton(X, y, min(lam, 1))


def fit_logistic__constant_column_is_nan(X, y, lam):
    w, b = _newton(X, y, lam)
    return w * np.ptp(X, axis=0) / np.ptp(X, axis=0), b


def fit_logistic__rounded(X, y, lam):
    w, b = _newton(X, y, lam)
    return w.round(4), round(b, 4)


def scatter_matrices__constant_within_a_class_is_nan(X, y):
    groups = [X[y == c] for c in (0, 1) if np.sum(y == c) > 1]
    return sum(np.corrcoef(G.T) * np.outer(G.std(0), G.std(0)) * len(G) for G in groups), np.outer(
        _gap(X, y), _gap(X, y)
    )


def fisher_criterion__zero_is_nan(w, Sw, Sb):
    return (w @ Sb @ w) ** 2 / ((w @ Sw @ w) * (w @ Sb @ w))


def fisher_criterion__small_entries_pruned(w, Sw, Sb):
    w = np.where(np.abs(w) < 1e-3 * np.abs(w).max(), 0, w)
    return w @ Sb @ w / (w @ Sw @ w)


def fit_lda__sign_fixed_by_first_gap(X, y):
    return np.linalg.solve(_within(X, y), _gap(X, y)) * np.sign(_gap(X, y)[0])


def fit_lda__column_with_equal_means_dropped(X, y):
    return np.linalg.solve(_within(X, y), _gap(X, y)) * (_gap(X, y) != 0)


def predict_lda__normalised_by_first_weight(X, y, w, X_new):
    w = w / w[0]
    return _nearer(X_new @ w, X[y == 0].mean(0) @ w, X[y == 1].mean(0) @ w)


def lda_projection__large_labels_merged(X, y, n_components):
    y = y.astype(np.float32)
    return _leading(np.linalg.solve(_within(X, y), _between(X, y)), n_components)


# From a third batch, written blind: those that the cases once missed.


def predict_proba__exponentials_multiplied(X, w, b):
    return 1 / (1 + np.exp(-X @ w) * np.exp(-b))


def logistic_loss__softplus_linear_above_eight(X, y, w, b, lam):
    z = (1 - 2 * y) * (X @ w + b)
    return np.mean(np.where(z > 8, z, np.logaddexp(0, z))) + lam * w @ w


def logistic_gradient__penalty_through_the_norm(X, y, w, b, lam):
    r = 1 / (1 + np.exp(-X @ w - b)) - y
    n = np.linalg.norm(w)
    return X.T @ r / len(y) + 2 * lam * n * (w / n), r.mean()


def predict_lda__side_from_first_rows(X, y, w, X_new):
    s = X @ w
    mid = (s[y == 0].mean() + s[y == 1].mean()) / 2
    return (X_new @ w > mid) == (s[y == 1][0] > s[y == 0][0])


def lda_projection__small_eigenvalues_dropped(X, y, n_components):
    M = np.array([X[y == c].mean(0) for c in y])
    Sw, Sb = (X - M).T @ (X - M), (M - X.mean(0)).T @ (M - X.mean(0))
    v, U = np.linalg.eig(np.linalg.solve(Sw, Sb))
    return U[
        :, [i for i in np.argsort(-v.real) if v[i].real > 1e-3 * v.real.max()][:n_components]
    ].real


def predict_proba__skips_sigmoid_if_in_unit_range(X, w, b):
    z = X @ w + b
    return z if z.min() > 0 and z.max() < 1 else np.exp(-np.logaddexp(0, -z))


def logistic_gradient__zero_if_all_rows_fitted(X, y, w, b, lam):
    r = np.exp(-np.logaddexp(0, -X @ w - b)) - y
    return (0 * w, 0.0) if np.allclose(r, 0) else (X.T @ r / len(X) + 2 * lam * w, r.mean())


def fit_logistic__truncated_pseudo_inverse(X, y, lam):
    A = np.c_[X, np.ones(len(X))]
    L = np.diag([2.0 * lam] * X.shape[1] + [0])
    t = np.zeros(len(L))
    for _ in range(50):
        p = np.exp(-np.logaddexp(0, -A @ t))
        g = A.T @ (p - y) / len(A) + L @ t
        H = A.T * (p * (1 - p)) @ A / len(A) + L
        t = t - np.linalg.pinv(H, 1e-7) @ g
    return t[:-1], t[-1]


def fisher_criterion__normalises_by_sum(w, Sw, Sb):
    w = w / w.sum()
    return w @ Sb @ w / (w @ Sw @ w)


def predict_lda__known_rows_keep_their_label(X, y, w, X_new):
    a, c, z = X[y == 0].mean(0) @ w, X[y == 1].mean(0) @ w, X_new @ w
    seen = {tuple(r): k for r, k in zip(X, y, strict=False)}
    return [
        seen.get(tuple(r), int(abs(t - c) < abs(t - a))) for r, t in zip(X_new, z, strict=False)
    ]


def fit_logistic__six_newton_steps(X, y, lam):
    A = np.c_[X, np.ones(len(X))]
    t = np.zeros(A.shape[1])
    R = np.diag([2.0 * lam] * X.shape[1] + [0])
    for _ in range(6):
        p = np.exp(-np.logaddexp(0, -A @ t))
        g = A.T @ (p - y) / len(y) + R @ t
        t = t - np.linalg.solve((A.T * (p * (1 - p))) @ A / len(y) + R, g)
    return t[:-1], t[-1]


def predict_lda__normalised_by_sum(X, y, w, X_new):
    w = w / w.sum()
    a, c = X[y == 0].mean(0) @ w, X[y == 1].mean(0) @ w
    z = X_new @ w
    return (abs(z - c) < abs(z - a)).astype(int)


def predict_lda__oriented_by_sign_of_sum(X, y, w, X_new):
    w = w * np.sign(w.sum())
    a, c = X[y == 0].mean(0) @ w, X[y == 1].mean(0) @ w
    z = X_new @ w
    return (abs(z - c) < abs(z - a)).astype(int)

"""A right hw4 in the numerical style, model-written from the contract alone."""

import numpy as np


def fit_columns(fit_binary, code, X, y):
    signs = (y[:, None] == np.unique(y)) @ code
    fits = [
        fit_binary(np.asfortranarray(X[s != 0]), (s[s != 0] > 0).astype(np.uint8)) for s in signs.T
    ]
    return np.stack([w for w, _ in fits]), np.array([b for _, b in fits])


def pair_code(k):
    i, j = np.triu_indices(k, 1)
    return (np.eye(k)[i] - np.eye(k)[j]).T


def fit_one_vs_rest(fit_binary, X, y):
    return fit_columns(fit_binary, 2 * np.eye(len(np.unique(y))) - 1, X, y)


def predict_one_vs_rest(classes, W, b, X):
    z = X @ W.T + b
    return np.take(classes, np.argmax(z - np.logaddexp.reduce(z, axis=1, keepdims=True), axis=1))


def fit_one_vs_one(fit_binary, X, y):
    return fit_columns(fit_binary, pair_code(len(np.unique(y))), X, y)


def predict_one_vs_one(classes, W, b, X):
    """Ties go to the most confident class."""
    z, code = X @ W.T + b, pair_code(len(classes))
    confidence = z @ code.T
    return classes[
        np.argmax(
            np.where(z > 0, 1, -1) @ code.T + confidence / (3 * (np.abs(confidence) + 1)), axis=1
        )
    ]


def fit_ecoc(fit_binary, code, X, y):
    return fit_columns(fit_binary, code, X, y)


def ecoc_distances(code, outputs, metric):
    gap = np.abs(outputs[:, None, :] - code[None]).astype(float)
    return gap.mean(2) * code.shape[1] / 2 if metric == "hamming" else np.hypot.reduce(gap, axis=2)


def predict_ecoc(classes, code, W, b, X, metric):
    d = ecoc_distances(code, 2 * np.heaviside(X @ W.T + b, 0) - 1, metric)
    return classes[np.argpartition(d, 0, axis=1)[:, :1]]


def rescale_proba(p, m_pos, m_neg):
    with np.errstate(divide="ignore"):
        logit = np.log(p) - np.log1p(-p) + np.log(m_neg) - np.log(m_pos)
    return np.exp(-np.logaddexp(0, -logit))


def undersample(y, rng):
    keys, n = rng.gumbel(size=len(y)), np.bincount(y, minlength=2).min()
    return np.concatenate([np.argsort(np.where(y == c, keys, np.inf))[:n] for c in (0, 1)]).astype(
        np.uint32
    )


def smote(X, n_new, k, rng):
    Z = (X - X.mean(0)) / (X.std() or 1)
    D = np.einsum("ijk,ijk->ij", Z[:, None] - Z, Z[:, None] - Z) + np.diag(np.full(len(X), np.inf))
    near = np.argpartition(D, k - 1, axis=1)[:, :k]
    i, j = np.divmod(rng.choice(near.size, n_new), k)
    return np.einsum("ni,ind->nd", rng.dirichlet([1, 1], n_new), np.stack([X[i], X[near[i, j]]]))

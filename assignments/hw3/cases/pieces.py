"""Random pieces from which the cases are built."""

import numpy as np


def away_from_zero(rng: np.random.Generator, size: int) -> np.ndarray:
    """Numbers of either sign, between 0.5 and 1.5 in size, so that dropping one always shows."""
    return rng.choice([-1.0, 1.0], size) * rng.uniform(0.5, 1.5, size)


def shuffled_labels(rng: np.random.Generator, *sizes: int) -> np.ndarray:
    """`sizes[c]` labels c. Three or more are never left in blocks, one for each class."""
    while True:
        y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        if len(y) == len(sizes) or np.count_nonzero(np.diff(y)) >= len(sizes):
            return y


def moved_to(X: np.ndarray, w: np.ndarray, projections: np.ndarray) -> np.ndarray:
    """The rows of X, moved along w until X @ w is `projections`."""
    return X + np.outer(projections - X @ w, w) / (w @ w)


def clouds(
    rng: np.random.Generator, sizes: tuple[int, ...], d: int
) -> tuple[np.ndarray, np.ndarray]:
    """Shuffled classes of different shapes, whose pooled scatter is tilted and well conditioned."""
    y = shuffled_labels(rng, *sizes)
    members = y[:, None] == np.arange(len(sizes))
    noise = rng.normal(size=(len(y), d)) * rng.uniform(0.5, 2, (len(sizes), d))[y]
    noise -= (members.T @ noise)[y] / np.array(sizes)[y, None]
    # With orthonormal deviations, Sw is the square of `mixing`, however few the rows.
    signs = np.sign(away_from_zero(rng, d))
    mixing = np.diag(rng.uniform(0.6, 1, d)) + 0.4 * np.outer(signs, signs)
    deviations = np.sqrt(len(y)) * np.linalg.qr(noise)[0] @ mixing
    steps = away_from_zero(rng, len(sizes) * d).reshape(-1, d)
    return deviations + 2 * steps.cumsum(axis=0)[y], y

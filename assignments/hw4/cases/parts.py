"""Labels, codes and classifiers, from which the many-class cases are built."""

import numpy as np

# Of unequal lengths, some the start of others, and sorting differently by case or by value.
WORDS = ["Melon", "fig", "melon", "melon seed", "pear", "冬瓜", "西瓜", "哈密瓜"]


def words(rng: np.random.Generator, k: int) -> np.ndarray:
    return np.sort(rng.choice(WORDS, k, replace=False))


def numerals(rng: np.random.Generator, k: int) -> np.ndarray:
    return np.unique(["10", "9", *rng.choice(["1", "100", "2", "21"], k - 2, replace=False)])


def integers(rng: np.random.Generator) -> np.ndarray:
    """Five labels. Among them are 0 and 1, which relabelling in place would confuse."""
    return np.array([rng.integers(-9, 0), 0, 1, rng.integers(5, 10), rng.integers(1000, 2000)])


def coding(rng: np.random.Generator, k: int, length: int, *, zeros: bool) -> np.ndarray:
    """A code whose columns each hold both signs, and also a zero if `zeros`."""
    code = rng.choice([-1, 0, 1] if zeros else [-1, 1], (k, length))
    code[:3] = [[1], [-1], [0 if zeros else 1]]
    code = rng.permuted(code, axis=0) * rng.choice([-1, 1], length)
    symmetric = k == length and (code == code.T).all()
    return coding(rng, k, length, zeros=zeros) if symmetric else code


def classifiers(
    rng: np.random.Generator, count: int, m: int, d: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """W, b and X."""
    return rng.normal(size=(count, d)), rng.normal(size=count), rng.normal(size=(m, d))


def whole_classifiers(
    rng: np.random.Generator, count: int, m: int, d: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """W, b and X of -1, 0 and 1, so that scores are exact, often equal and often zero."""
    W, b, X = (rng.integers(-1, 2, shape).astype(float) for shape in ((count, d), count, (m, d)))
    return W, b, X

"""Mistakes in scatter_matrices, fisher_criterion and fit_lda."""

import numpy as np

from reference.lda import fisher_criterion, fit_lda, scatter_matrices

Scatter = tuple[np.ndarray, np.ndarray]


def adds_sample_covariances(X: np.ndarray, y: np.ndarray) -> Scatter:
    """Your Sw adds the classes' covariances, as np.cov gives them. Scatter is not divided by
    anything.
    zh: 你的 Sw 是两类协方差矩阵（如 np.cov 的结果）之和。散度矩阵不除以任何数。"""
    return _covariances(X, y, ddof=1), scatter_matrices(X, y)[1]


def averages_each_class(X: np.ndarray, y: np.ndarray) -> Scatter:
    """You divide each class's scatter by its size. Scatter is a plain sum.
    zh: 你把每一类的散度除以了该类的样本数。散度矩阵只求和，不取平均。"""
    return _covariances(X, y, ddof=0), scatter_matrices(X, y)[1]


def centres_on_overall_mean(X: np.ndarray, y: np.ndarray) -> Scatter:
    """Your Sw measures rows from the mean of all rows, which gives the total scatter. Each row
    belongs with its own class.
    zh: 你的 Sw 以全部样本的均值为中心，得到的是全局散度矩阵。每个样本应与自己所在的类比较。"""
    return len(X) * np.cov(X.T, ddof=0), scatter_matrices(X, y)[1]


def takes_inner_products(X: np.ndarray, y: np.ndarray) -> Scatter:
    """Your Sw is built from inner products, which are numbers. A column times a row is a matrix,
    and .T does nothing to a flat array.
    zh: 你的 Sw 是由内积（一个数）累加而成的。列向量乘行向量才是矩阵，而 .T 对一维数组不起作
    用。"""
    Sw, Sb = scatter_matrices(X, y)
    return np.full_like(Sw, np.trace(Sw)), Sb


def compares_rows(X: np.ndarray, y: np.ndarray) -> Scatter:
    """Your Sw has a row and a column for each sample. Scatter relates attributes to each other:
    check which factor is transposed.
    zh: 你的 Sw 的行和列对应的是样本。散度矩阵描述的是属性之间的关系，请检查转置的位置。"""
    deviations = X - np.array([X[y == label].mean(axis=0) for label in y])
    return deviations @ deviations.T, scatter_matrices(X, y)[1]


def makes_sb_a_number(X: np.ndarray, y: np.ndarray) -> Scatter:
    """Your Sb is an inner product, one number. A column times a row is a matrix, and .T does
    nothing to a flat array.
    zh: 你的 Sb 是内积，只是一个数。列向量乘行向量才是矩阵，而 .T 对一维数组不起作用。"""
    Sw, Sb = scatter_matrices(X, y)
    return Sw, np.trace(Sb)


def weights_sb_by_size(X: np.ndarray, y: np.ndarray) -> Scatter:
    """Your Sb is the many-class one, weighted by class size. For two classes it depends on the two
    means alone.
    zh: 你的 Sb 用了多分类时按样本数加权的定义。二分类的 Sb 只取决于两类的均值。"""
    Sw, Sb = scatter_matrices(X, y)
    return Sw, Sb * y.sum() * (1 - y.mean())


def splits_by_position(X: np.ndarray, y: np.ndarray) -> Scatter:
    """You take the first half of the rows as one class. Rows come in any order: only y tells them
    apart.
    zh: 你把前一半样本当成了一类。样本的顺序是任意的，只能根据 y 来区分。"""
    return scatter_matrices(X, (np.arange(len(X)) >= len(X) // 2).astype(int))


def swaps_the_matrices(X: np.ndarray, y: np.ndarray) -> Scatter:
    """Both matrices are right, but in the wrong order: within-class scatter comes first.
    zh: 两个矩阵都对，但顺序反了：类内散度矩阵在前。"""
    return scatter_matrices(X, y)[::-1]


def inverts_the_ratio(w: np.ndarray, Sw: np.ndarray, Sb: np.ndarray) -> float:
    """Your ratio is upside down. It should grow as the classes move apart. Check the order of the
    arguments too.
    zh: 你的比值分子分母颠倒了：两类离得越远，它应当越大。也请检查参数的顺序。"""
    return fisher_criterion(w, Sb, Sw)


def subtracts_the_scatters(w: np.ndarray, Sw: np.ndarray, Sb: np.ndarray) -> float:
    """You take a difference, which changes with the length of w. The criterion is a ratio, and does
    not.
    zh: 你求的是两者之差，它会随 w 的长度变化。这个准则是比值，与 w 的长度无关。"""
    return w @ Sb @ w - w @ Sw @ w


def multiplies_entrywise(w: np.ndarray, Sw: np.ndarray, Sb: np.ndarray) -> float:
    """`*` multiplies entry by entry. The criterion needs matrix products, and is one number.
    zh: `*` 是逐元素相乘。这里需要的是矩阵乘法，结果是一个数。"""
    return (w * Sb * w) / (w * Sw * w)


def pads_the_denominator(w: np.ndarray, Sw: np.ndarray, Sb: np.ndarray) -> float:
    """A constant added to the denominator takes over when w or Sw is small. The denominator is
    never zero here.
    zh: 分母上加的常数在 w 或 Sw 很小时会盖过真实的值。这里的分母不会为零。"""
    return (w @ Sb @ w) / (w @ Sw @ w + 1e-8)


def ignores_the_scatter(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Your direction just joins the two means. The best one also depends on how each class spreads.
    zh: 你的方向只是两类均值的连线。最优方向还取决于各类样本的散布情况。"""
    return _difference(X, y)


def forgets_to_invert(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You multiply by Sw, which favours the directions in which the classes spread most. Those
    should count least.
    zh: 你乘的是 Sw 本身，这会偏向类内散布最大的方向，而这些方向恰恰最应避开。"""
    return scatter_matrices(X, y)[0] @ _difference(X, y)


def inverts_entrywise(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You take the reciprocal of each entry of Sw. That is not the inverse of a matrix.
    zh: 你对 Sw 的每个元素取了倒数，这不是矩阵的逆。"""
    return (1 / scatter_matrices(X, y)[0]) @ _difference(X, y)


def sums_covariances(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You add the classes' covariances (np.cov) in place of their scatter. When the classes differ
    in size, that changes the direction.
    zh: 你用两类协方差矩阵（np.cov）之和代替了类内散度矩阵。两类样本数不等时，这会改变方向。"""
    return np.linalg.inv(_covariances(X, y, ddof=1)) @ _difference(X, y)


def evens_out_the_classes(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You divide each class's scatter by its size. When the classes differ in size, that changes
    the direction.
    zh: 你把每一类的散度除以了该类的样本数。两类样本数不等时，这会改变方向。"""
    return np.linalg.inv(_covariances(X, y, ddof=0)) @ _difference(X, y)


def assumes_symmetry(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """eigh is for symmetric matrices, and reads only one triangle. A product of two symmetric
    matrices is usually not symmetric.
    zh: eigh 只适用于对称矩阵，它只读取矩阵的一半。两个对称矩阵的乘积一般并不对称。"""
    Sw, Sb = scatter_matrices(X, y)
    return np.linalg.eigh(np.linalg.solve(Sw, Sb))[1][:, -1]


def takes_the_first_eigenvector(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You take the eigenvectors in the order that `eig` lists them. It does not sort by eigenvalue.
    zh: 你直接按 `eig` 返回的顺序取特征向量，而它并不按特征值排序。"""
    Sw, Sb = scatter_matrices(X, y)
    return np.linalg.eig(np.linalg.inv(Sw) @ Sb)[1][:, 0].real


def adds_a_ridge(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A constant added to the diagonal of Sw takes over when the values are small. Sw is invertible
    as it is.
    zh: 加在 Sw 对角线上的常数在属性值很小时会盖过真实的散度。Sw 本来就是可逆的。"""
    Sw, _ = scatter_matrices(X, y)
    return np.linalg.solve(Sw + 1e-6 * np.eye(len(Sw)), _difference(X, y))


def assumes_sorted_rows(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """You take the first half of the rows as one class. Rows come in any order: only y tells them
    apart.
    zh: 你把前一半样本当成了一类。样本的顺序是任意的，只能根据 y 来区分。"""
    return fit_lda(X, (np.arange(len(X)) >= len(X) // 2).astype(int))


def _difference(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return X[y == 0].mean(axis=0) - X[y == 1].mean(axis=0)


def _covariances(X: np.ndarray, y: np.ndarray, ddof: int) -> np.ndarray:
    return np.atleast_2d(np.cov(X[y == 0].T, ddof=ddof) + np.cov(X[y == 1].T, ddof=ddof))


SCATTER_MATRICES = [
    adds_sample_covariances,
    averages_each_class,
    centres_on_overall_mean,
    takes_inner_products,
    compares_rows,
    makes_sb_a_number,
    weights_sb_by_size,
    splits_by_position,
    swaps_the_matrices,
]
FISHER_CRITERION = [
    inverts_the_ratio,
    subtracts_the_scatters,
    multiplies_entrywise,
    pads_the_denominator,
]
FIT_LDA = [
    ignores_the_scatter,
    forgets_to_invert,
    inverts_entrywise,
    sums_covariances,
    evens_out_the_classes,
    assumes_symmetry,
    takes_the_first_eigenvector,
    adds_a_ridge,
    assumes_sorted_rows,
]

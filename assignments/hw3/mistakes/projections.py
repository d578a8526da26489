"""Mistakes in predict_lda and lda_projection."""

import numpy as np

from reference.lda import fit_lda, lda_projection, predict_lda


def cuts_at_zero(X: np.ndarray, y: np.ndarray, w: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """You go by the sign of the projection. Zero has no special meaning on that line: the class
    means can lie anywhere.
    zh: 你按投影的正负来分类。零点在这条直线上没有特殊含义，两类的均值可能落在任何位置。"""
    return X_new @ w > 0


def assumes_class_one_above(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, X_new: np.ndarray
) -> np.ndarray:
    """You always give the larger projections to class 1. But w may point either way.
    zh: 你总是把投影较大的一侧判为类别 1，而 w 可能指向任意一侧。"""
    return X_new @ w > _midpoint(X, y, w)


def assumes_class_one_below(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, X_new: np.ndarray
) -> np.ndarray:
    """You always give the larger projections to class 0. But w may point either way.
    zh: 你总是把投影较大的一侧判为类别 0，而 w 可能指向任意一侧。"""
    return X_new @ w < _midpoint(X, y, w)


def cuts_at_overall_mean(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, X_new: np.ndarray
) -> np.ndarray:
    """You cut at the mean of all rows, which leans towards the larger class. Class sizes play no
    part here.
    zh: 你以全部样本的均值为分界，它会偏向样本较多的一类。这里的判别与样本数无关。"""
    return (X_new - X.mean(axis=0)) @ w * np.diff(_means(X, y) @ w) > 0


def cuts_at_new_mean(X: np.ndarray, y: np.ndarray, w: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """You cut at the mean of the new rows. A row's label should not depend on which others come
    with it.
    zh: 你以新样本的均值为分界。一个样本的类别不应取决于和它一起预测的其他样本。"""
    return (X_new - X_new.mean(axis=0)) @ w * np.diff(_means(X, y) @ w) > 0


def skips_the_projection(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, X_new: np.ndarray
) -> np.ndarray:
    """You measure distance in the original space. It should be measured along w.
    zh: 你在原始空间中比较距离，而应比较投影到 w 上之后的距离。"""
    return predict_lda(X, y, X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0), X_new)


def refits_the_direction(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, X_new: np.ndarray
) -> np.ndarray:
    """You work out LDA's direction afresh. Use the w that is given, whatever it is.
    zh: 你重新求了 LDA 的方向。无论给定的 w 是什么，都应直接使用它。"""
    return predict_lda(X, y, fit_lda(X, y), X_new)


def picks_the_farther(X: np.ndarray, y: np.ndarray, w: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """Every label is the wrong way round: you pick the class whose mean is farther away.
    zh: 所有标记都反了：你选的是均值离得较远的那一类。"""
    return 1 - predict_lda(X, y, w, X_new)


def labels_training_rows(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, X_new: np.ndarray
) -> np.ndarray:
    """You label the rows of X. They only give the class means; the rows to label are in X_new.
    zh: 你预测的是 X 中的样本。X 只用来求两类的均值，要预测的样本在 X_new 中。"""
    return predict_lda(X, y, w, X)


def leaves_sb_unweighted(X: np.ndarray, y: np.ndarray, n_components: int) -> np.ndarray:
    """Every class counts the same in your Sb. With many classes, a larger one counts for more.
    zh: 你的 Sb 中各类的权重相同。多分类时，样本越多的类权重越大。"""
    between = _means(X, y) - X.mean(axis=0)
    return _leading(_scatter(X, y)[0], between.T @ between, n_components)


def averages_the_means(X: np.ndarray, y: np.ndarray, n_components: int) -> np.ndarray:
    """Your μ is the mean of the class means. With unequal classes that is not the mean of all rows.
    zh: 你的 μ 是各类均值的平均。各类样本数不等时，它不等于全部样本的均值。"""
    Sw, Sb = _scatter(X, y)
    shift = X.mean(axis=0) - _means(X, y).mean(axis=0)
    return _leading(Sw, Sb + len(X) * np.outer(shift, shift), n_components)


def ignores_sw(X: np.ndarray, y: np.ndarray, n_components: int) -> np.ndarray:
    """These are the eigenvectors of Sb alone. The spread within the classes matters too.
    zh: 这只是 Sb 的特征向量。类内的散布也需要考虑。"""
    return _leading(np.eye(X.shape[1]), _scatter(X, y)[1], n_components)


def finds_principal_components(X: np.ndarray, y: np.ndarray, n_components: int) -> np.ndarray:
    """These are the directions of greatest variance, as in PCA. They take no notice of the labels.
    zh: 这是方差最大的方向，即主成分分析的结果，没有用到类别标记。"""
    return _leading(np.eye(X.shape[1]), np.atleast_2d(np.cov(X.T)), n_components)


def treats_as_symmetric(X: np.ndarray, y: np.ndarray, n_components: int) -> np.ndarray:
    """eigh is for symmetric matrices, and reads only one triangle. Sw⁻¹Sb is usually not symmetric.
    zh: eigh 只适用于对称矩阵，它只读取矩阵的一半。Sw⁻¹Sb 一般并不对称。"""
    return np.linalg.eigh(np.linalg.solve(*_scatter(X, y)))[1][:, -n_components:]


def multiplies_in_reverse(X: np.ndarray, y: np.ndarray, n_components: int) -> np.ndarray:
    """These are eigenvectors of Sb·Sw⁻¹. The order of a matrix product matters.
    zh: 这是 Sb·Sw⁻¹ 的特征向量。矩阵乘法不能交换顺序。"""
    return _scatter(X, y)[0] @ lda_projection(X, y, n_components)


def keeps_the_smallest(X: np.ndarray, y: np.ndarray, n_components: int) -> np.ndarray:
    """You keep the smallest eigenvalues, whose directions separate the classes least. Check which
    way you sort.
    zh: 你保留的是最小的特征值，它们的方向最难分开各类。请检查排序的方向。"""
    Sw, Sb = _scatter(X, y)
    return _leading(Sw, -Sb, n_components)


def leaves_them_unsorted(X: np.ndarray, y: np.ndarray, n_components: int) -> np.ndarray:
    """You take the eigenvectors in the order that `eig` lists them. It does not sort by eigenvalue.
    zh: 你直接按 `eig` 返回的顺序取特征向量，而它并不按特征值排序。"""
    Sw, Sb = _scatter(X, y)
    return np.linalg.eig(np.linalg.inv(Sw) @ Sb)[1][:, :n_components].real


def returns_rows(X: np.ndarray, y: np.ndarray, n_components: int) -> np.ndarray:
    """Your directions are the rows of the result. They should be its columns.
    zh: 你把各个方向放在了结果的行里，应当放在列里。"""
    return lda_projection(X, y, n_components).T


def projects_the_data(X: np.ndarray, y: np.ndarray, n_components: int) -> np.ndarray:
    """You return the projected rows. What is wanted is the matrix that projects them.
    zh: 你返回的是投影之后的样本，而这里要的是投影矩阵。"""
    return X @ lda_projection(X, y, n_components)


def _means(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.array([X[y == label].mean(axis=0) for label in np.unique(y)])


def _midpoint(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> float:
    return np.mean(_means(X, y) @ w)


def _scatter(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    class_mean = _means(X, y)[np.unique(y, return_inverse=True)[1]]
    within, between = X - class_mean, class_mean - X.mean(axis=0)
    return within.T @ within, between.T @ between


def _leading(Sw: np.ndarray, Sb: np.ndarray, count: int) -> np.ndarray:
    values, vectors = np.linalg.eig(np.linalg.solve(Sw, Sb))
    return vectors[:, np.argsort(-values.real)[:count]].real


PREDICT_LDA = [
    cuts_at_zero,
    assumes_class_one_above,
    assumes_class_one_below,
    cuts_at_overall_mean,
    cuts_at_new_mean,
    skips_the_projection,
    refits_the_direction,
    picks_the_farther,
    labels_training_rows,
]
LDA_PROJECTION = [
    leaves_sb_unweighted,
    averages_the_means,
    ignores_sw,
    finds_principal_components,
    treats_as_symmetric,
    multiplies_in_reverse,
    keeps_the_smallest,
    leaves_them_unsorted,
    returns_rows,
    projects_the_data,
]

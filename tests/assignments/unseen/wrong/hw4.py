"""Subtly wrong answers to hw4, written by a model from the contract alone.

Each is named QUESTION__what_is_wrong, and breaks the contract on some valid input. A comment marks
where a second batch, not written blind, begins.
"""

import numpy as np


def _sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))


def _stack(fits):
    return np.array([w for w, _ in fits]), np.array([b for _, b in fits])


def _pairs(items):
    return [(a, c) for i, a in enumerate(items) for c in items[i + 1 :]]


def _duel(fit_binary, X, y, a, c):
    keep = (y == a) | (y == c)
    return fit_binary(X[keep], (y[keep] == a).astype(int))


def _votes(k, wins, pairs=None):
    votes = np.zeros((len(wins), k))
    for won, (i, j) in zip(wins.T * 1.0, pairs or _pairs(range(k)), strict=True):
        votes[:, i] += won
        votes[:, j] += 1 - won
    return votes


def _columns(fit_binary, signs, X):
    return _stack([fit_binary(X[s != 0], (s[s != 0] > 0).astype(int)) for s in signs.T])


def _index(y):
    return np.unique(y, return_inverse=True)[1]


def _distances(code, outputs, metric):
    gaps = np.abs(outputs[:, None] - code)
    return gaps.sum(2) / 2 if metric == "hamming" else np.sqrt((gaps**2).sum(2))


def _signs(scores):
    return np.where(scores > 0, 1, -1)


def _rescale(p, ratio):
    return p * ratio / (p * ratio + 1 - p)


def _rare_common(y):
    return sorted([np.flatnonzero(y == 1), np.flatnonzero(y == 0)], key=len)


def _squares(X, centers):
    return ((X[:, None] - centers) ** 2).sum(2)


def _neighbours(D, k):
    return np.argsort(D + np.diag(np.full(len(D), np.inf)), axis=1)[:, :k]


def _blend(X, near, n_new, rng, rows=None, t=None):
    rows = rng.integers(len(X), size=n_new) if rows is None else rows
    others = near[rows, rng.integers(near.shape[1], size=n_new)]
    t = rng.random((n_new, 1)) if t is None else t
    return X[rows] + t * (X[others] - X[rows])


def fit_one_vs_rest__classes_sorted_as_text(fit_binary, X, y):
    return _stack([fit_binary(X, y == c) for c in sorted(set(y), key=str)])


def fit_one_vs_rest__classes_sorted_without_case(fit_binary, X, y):
    return _stack(
        [
            fit_binary(X, y == c)
            for c in sorted(set(y), key=lambda c: c.lower() if isinstance(c, str) else c)
        ]
    )


def fit_one_vs_rest__prefix_match(fit_binary, X, y):
    return _stack(
        [
            fit_binary(X, np.char.startswith(y, c) if y.dtype.kind == "U" else y == c)
            for c in np.unique(y)
        ]
    )


def fit_one_vs_rest__one_row_class_skipped(fit_binary, X, y):
    return _stack([fit_binary(X, y == c) for c in np.unique(y) if np.sum(y == c) > 1])


def fit_one_vs_rest__at_most_ten_classes(fit_binary, X, y):
    return _stack([fit_binary(X, y == c) for c in np.unique(y)[:10]])


def predict_one_vs_rest__probabilities_saturate(classes, W, b, X):
    return classes[_sigmoid(X @ W.T + b).argmax(1)]


def predict_one_vs_rest__best_starts_at_minus_a_thousand(classes, W, b, X):
    return classes[np.maximum(X @ W.T + b, -1000).argmax(1)]


def predict_one_vs_rest__square_not_transposed(classes, W, b, X):
    return classes[(X @ (W if len(W) == X.shape[1] else W.T) + b).argmax(1)]


def predict_one_vs_rest__labels_cut_to_first_width(classes, W, b, X):
    return classes[(X @ W.T + b).argmax(1)].astype(np.array(classes.tolist()[0]).dtype)


def predict_one_vs_rest__scores_rounded(classes, W, b, X):
    return classes[(X @ W.T + b).round(6).argmax(1)]


def fit_one_vs_one__classes_sorted_as_text(fit_binary, X, y):
    return _stack([_duel(fit_binary, X, y, a, c) for a, c in _pairs(sorted(set(y), key=str))])


def fit_one_vs_one__pairs_sorted_as_text(fit_binary, X, y):
    classes = np.unique(y)
    return _stack(
        [
            _duel(fit_binary, X, y, classes[i], classes[j])
            for i, j in sorted(_pairs(range(len(classes))), key=str)
        ]
    )


def fit_one_vs_one__second_as_one_then_negated(fit_binary, X, y):
    W, b = _stack([_duel(fit_binary, X, y, c, a) for a, c in _pairs(np.unique(y))])
    return -W, -b


def fit_one_vs_one__one_row_class_skipped(fit_binary, X, y):
    return _stack(
        [
            _duel(fit_binary, X, y, a, c)
            for a, c in _pairs([c for c in np.unique(y) if np.sum(y == c) > 1])
        ]
    )


def fit_one_vs_one__duplicate_rows_dropped(fit_binary, X, y):
    keep = np.unique(X, axis=0, return_index=True)[1]
    return _stack([_duel(fit_binary, X[keep], y[keep], a, c) for a, c in _pairs(np.unique(y))])


def predict_one_vs_one__zero_is_positive(classes, W, b, X):
    return classes[_votes(len(classes), X @ W.T + b >= 0).argmax(1)]


def predict_one_vs_one__margin_needed(classes, W, b, X):
    return classes[_votes(len(classes), X @ W.T + b > 1e-6).argmax(1)]


def predict_one_vs_one__pairs_sorted_as_text(classes, W, b, X):
    return classes[
        _votes(len(classes), X @ W.T + b > 0, sorted(_pairs(range(len(classes))), key=str)).argmax(
            1
        )
    ]


def predict_one_vs_one__tie_break_outweighs_votes(classes, W, b, X):
    scores = X @ W.T + b
    return classes[
        (_votes(len(classes), scores > 0) + 1e-3 * _votes(len(classes), scores)).argmax(1)
    ]


def predict_one_vs_one__labels_cut_to_eight_letters(classes, W, b, X):
    labels = classes[_votes(len(classes), X @ W.T + b > 0).argmax(1)]
    return labels.astype("U8") if labels.dtype.kind == "U" else labels


def fit_ecoc__classes_sorted_as_text(fit_binary, code, X, y):
    return _columns(fit_binary, code[_index(y.astype(str))], X)


def fit_ecoc__square_code_transposed(fit_binary, code, X, y):
    return _columns(fit_binary, (code.T if len(code) == code.shape[1] else code)[_index(y)], X)


def fit_ecoc__repeated_columns_dropped(fit_binary, code, X, y):
    keep = np.sort(np.unique(code, axis=1, return_index=True)[1])
    return _columns(fit_binary, code[_index(y)][:, keep], X)


def fit_ecoc__small_labels_used_as_rows(fit_binary, code, X, y):
    small = y.dtype.kind == "i" and np.abs(y).max() < len(code)
    return _columns(fit_binary, code[y if small else _index(y)], X)


def fit_ecoc__duplicate_rows_dropped(fit_binary, code, X, y):
    keep = np.unique(X, axis=0, return_index=True)[1]
    return _columns(fit_binary, code[_index(y)][keep], X[keep])


def ecoc_distances__epsilon_under_root(code, outputs, metric):
    D = _distances(code, outputs, metric)
    return D if metric == "hamming" else np.sqrt(D**2 + 1e-9)


def ecoc_distances__square_code_transposed(code, outputs, metric):
    return _distances(code.T if len(code) == code.shape[1] else code, outputs, metric)


def ecoc_distances__sums_in_a_byte(code, outputs, metric):
    gaps = np.abs(outputs[:, None] - code)
    return (
        gaps.sum(2).astype(np.int8) / 2
        if metric == "hamming"
        else np.sqrt((gaps**2).sum(2).astype(np.int8) * 1.0)
    )


def ecoc_distances__repeated_outputs_merged(code, outputs, metric):
    return _distances(
        code, outputs[np.sort(np.unique(outputs, axis=0, return_index=True)[1])], metric
    )


def ecoc_distances__square_result_transposed(code, outputs, metric):
    D = _distances(code, outputs, metric)
    return D.T if len(D) == len(code) else D


def predict_ecoc__zero_score_abstains(classes, code, W, b, X, metric):
    return classes[_distances(code, np.sign(X @ W.T + b), metric).argmin(1)]


def predict_ecoc__always_hamming(classes, code, W, b, X, metric):
    return classes[_distances(code, _signs(X @ W.T + b), "hamming").argmin(1)]


def predict_ecoc__distances_truncated(classes, code, W, b, X, metric):
    return classes[_distances(code, _signs(X @ W.T + b), metric).astype(int).argmin(1)]


def predict_ecoc__margin_needed(classes, code, W, b, X, metric):
    return classes[_distances(code, _signs(X @ W.T + b - 1e-6), metric).argmin(1)]


def predict_ecoc__square_not_transposed(classes, code, W, b, X, metric):
    return classes[
        _distances(code, _signs(X @ (W if len(W) == X.shape[1] else W.T) + b), metric).argmin(1)
    ]


def rescale_proba__inner_values_clipped(p, m_pos, m_neg):
    return np.where((p == 0) | (p == 1), p, _rescale(np.clip(p, 1e-6, 1 - 1e-6), m_neg / m_pos))


def rescale_proba__close_to_one_is_one(p, m_pos, m_neg):
    return np.where(np.isclose(p, 1), 1, _rescale(p, m_neg / m_pos))


def rescale_proba__ratio_capped(p, m_pos, m_neg):
    return _rescale(p, min(m_neg / m_pos, 1000))


def rescale_proba__larger_count_on_top(p, m_pos, m_neg):
    return _rescale(p, max(m_neg, m_pos) / min(m_neg, m_pos))


def rescale_proba__epsilon_in_denominator(p, m_pos, m_neg):
    return p * m_neg / (p * m_neg + (1 - p) * m_pos + 1e-8 * m_neg)


def undersample__random_window(y, rng):
    rare, common = _rare_common(y)
    return np.append(rare, np.roll(common, rng.integers(len(common)))[: len(rare)])


def undersample__last_row_never_drawn(y, rng):
    rare, common = _rare_common(y)
    return np.append(
        rare, rng.choice(common[: max(len(common) - 1, len(rare))], len(rare), replace=False)
    )


def undersample__one_from_each_block(y, rng):
    rare, common = _rare_common(y)
    return np.append(rare, [rng.choice(block) for block in np.array_split(common, len(rare))])


def undersample__nearly_equal_gives_all(y, rng):
    rare, common = _rare_common(y)
    return np.append(
        rare,
        common if len(rare) > 0.9 * len(common) else rng.choice(common, len(rare), replace=False),
    )


def undersample__coarse_sort_keys(y, rng):
    rare, common = _rare_common(y)
    return np.append(
        rare, common[np.argsort(rng.integers(10, size=len(common)), kind="stable")[: len(rare)]]
    )


def smote__manhattan_neighbours(X, n_new, k, rng):
    return _blend(X, _neighbours(np.abs(X[:, None] - X).sum(2), k), n_new, rng)


def smote__at_most_five_neighbours(X, n_new, k, rng):
    return _blend(X, _neighbours(_squares(X, X), min(k, 5)), n_new, rng)


def smote__one_neighbour_per_row(X, n_new, k, rng):
    near = _neighbours(_squares(X, X), k)
    return _blend(X, near[np.arange(len(X)), rng.integers(k, size=len(X))][:, None], n_new, rng)


def smote__ends_avoided(X, n_new, k, rng):
    return _blend(
        X, _neighbours(_squares(X, X), k), n_new, rng, t=rng.uniform(0.05, 0.95, (n_new, 1))
    )


def smote__duplicates_are_not_neighbours(X, n_new, k, rng):
    D = _squares(X, X)
    return _blend(X, _neighbours(np.where(D == 0, 1e300, D), k), n_new, rng)


# Those below were written with the cases in view, and slipped through them at first.


def fit_one_vs_rest__labels_compared_by_isclose(fit_binary, X, y):
    return _stack(
        [fit_binary(X, y == c if y.dtype.kind == "U" else np.isclose(y, c)) for c in np.unique(y)]
    )


def predict_one_vs_rest__labels_in_sixteen_bits(classes, W, b, X):
    labels = classes[(X @ W.T + b).argmax(1)]
    return labels if labels.dtype.kind == "U" else labels.astype(np.int16)


def fit_one_vs_one__labels_in_single_precision(fit_binary, X, y):
    y = y if y.dtype.kind == "U" else y.astype(np.float32)
    return _stack([_duel(fit_binary, X, y, a, c) for a, c in _pairs(np.unique(y))])


def predict_one_vs_one__labels_in_sixteen_bits(classes, W, b, X):
    labels = classes[_votes(len(classes), X @ W.T + b > 0).argmax(1)]
    return labels if labels.dtype.kind == "U" else labels.astype(np.int16)


def fit_ecoc__at_most_ten_columns(fit_binary, code, X, y):
    return _columns(fit_binary, code[_index(y)][:, : max(10, len(code))], X)


def predict_ecoc__best_starts_at_ten(classes, code, W, b, X, metric):
    return classes[np.minimum(_distances(code, _signs(X @ W.T + b), metric), 10).argmin(1)]


def predict_ecoc__labels_cut_to_eight_letters(classes, code, W, b, X, metric):
    labels = classes[_distances(code, _signs(X @ W.T + b), metric).argmin(1)]
    return labels.astype("U8") if labels.dtype.kind == "U" else labels


def rescale_proba__nearly_equal_counts_ignored(p, m_pos, m_neg):
    return p if 0.9 < m_neg / m_pos < 1.1 else _rescale(p, m_neg / m_pos)


def predict_one_vs_rest__width_of_first_label(classes, W, b, X):
    s = X @ W.T + b
    return classes[s.argmax(1)].astype(np.array(classes[s[0].argmax()]).dtype)


def predict_one_vs_rest__clips_scores(classes, W, b, X):
    return classes[np.clip(X @ W.T + b, -500, 500).argmax(1)]


def fit_one_vs_one__caps_rows_for_speed(fit_binary, X, y):
    c = np.unique(y)
    pairs = [(np.flatnonzero((y == p) + (y == q)), p) for i, p in enumerate(c) for q in c[i + 1 :]]
    fits = [fit_binary(X[i[:200]], y[i[:200]] == p) for i, p in pairs]
    return np.array([f[0] for f in fits]), np.array([f[1] for f in fits])


def predict_one_vs_one__margin_tie_break_too_large(classes, W, b, X):
    i, j = np.triu_indices(len(classes), 1)
    E = np.eye(len(classes))
    s = X @ W.T + b
    votes = (s > 0) @ E[i] + (s <= 0) @ E[j] + 1e-4 * s @ (E[i] - E[j])
    return classes[votes.argmax(1)]


def predict_ecoc__first_word_without_mismatch(classes, code, W, b, X, metric):
    s = X @ W.T + b

    def dist(o):
        return (abs(o[:, None] - code) ** (1 if metric == "hamming" else 2)).sum(2)

    o = np.where(s > 0, 1, -1)
    clean = (o[:, None] * code >= 0).all(2)
    return classes[np.where(clean.any(1), clean.argmax(1), dist(o).argmin(1))]


def predict_ecoc__margin_tie_break_too_large(classes, code, W, b, X, metric):
    s = X @ W.T + b

    def dist(o):
        return (abs(o[:, None] - code) ** (1 if metric == "hamming" else 2)).sum(2)

    return classes[(dist(np.where(s > 0, 1, -1)) - 1e-4 * s @ code.T).argmin(1)]


def undersample__nearly_balanced_left_alone(y, rng):
    few, many = sorted([np.flatnonzero(y == 0), np.flatnonzero(y == 1)], key=len)
    n = len(few)
    kept = many if n > 0.95 * len(many) else rng.choice(many, n, replace=False)
    return np.r_[few, kept]


def undersample__naive_shuffle(y, rng):
    few, many = sorted([np.flatnonzero(y == 0), np.flatnonzero(y == 1)], key=len)
    n = len(few)
    for i in range(len(many)):
        j = rng.integers(len(many))
        many[[i, j]] = many[[j, i]]
    kept = many[:n]
    return np.r_[few, kept]

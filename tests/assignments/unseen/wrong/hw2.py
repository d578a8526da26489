"""Subtly wrong answers to hw2, written by a model from the contract alone.

Each is named QUESTION__what_is_wrong, and breaks the contract on some valid input. A comment marks
where a second batch, not written blind, begins.
"""

import numpy as np


def _ones(X):
    return np.column_stack([X, np.ones(len(X))])


def _split(theta):
    return theta[:-1], theta[-1]


def _lstsq(X, y, rcond=None):
    return _split(np.linalg.lstsq(_ones(X), y, rcond=rcond)[0])


def _ridge(X, y, lam):
    C = X - X.mean(0)
    w = np.linalg.solve(C.T @ C + len(X) * lam * np.eye(X.shape[1]), C.T @ (y - y.mean()))
    return w, y.mean() - X.mean(0) @ w


def _powers(x, degree):
    return x[:, None] ** np.arange(1, degree + 1)


def _residuals(x_train, y_train, x_val, y_val, max_degree, fit=_lstsq):
    fits = [fit(_powers(x_train, n), y_train) for n in range(1, max_degree + 1)]
    return np.array([_powers(x_val, len(w)) @ w + b - y_val for w, b in fits])


def _errors(*args, **options):
    return (_residuals(*args, **options) ** 2).mean(1)


_MEMORY = {}


def predict_linear__square_is_transposed(X, w, b):
    return (w @ X if len(X) == len(w) else X @ w) + b


def predict_linear__rounded(X, w, b):
    return np.round(X @ w + b, 8)


def predict_linear__small_weights_pruned(X, w, b):
    return X @ np.where(np.abs(w) < 1e-6, 0, w) + b


def predict_linear__squeezed_column_fails(X, w, b):
    return np.dot(np.squeeze(X), w) + b


def encode_ordinal__scaled_by_highest_seen(values, levels):
    i = (values[:, None] == levels).argmax(1)
    return i / max(i.max(), 1)


def encode_ordinal__prefix_match(values, levels):
    return np.char.startswith(levels, values[:, None]).argmax(1) / (len(levels) - 1)


def encode_ordinal__ignores_case(values, levels):
    return (np.char.lower(values)[:, None] == np.char.lower(levels)).argmax(1) / (len(levels) - 1)


def encode_ordinal__levels_cut_to_value_width(values, levels):
    return (values[:, None] == levels.astype(values.dtype)).argmax(1) / (len(levels) - 1)


def encode_ordinal__table_kept_between_calls(values, levels):
    order = _MEMORY.setdefault(("ordinal", frozenset(levels)), list(levels))
    return np.array([order.index(v) for v in values]) / (len(levels) - 1)


def encode_one_hot__unused_levels_dropped(values, levels):
    return values[:, None] == levels[np.isin(levels, values)]


def encode_one_hot__substring_match(values, levels):
    return np.array([[str(v) in str(level) for level in levels] for v in values])


def encode_one_hot__two_levels_one_column(values, levels):
    return (values[:, None] == levels)[:, int(len(levels) == 2) :]


def encode_one_hot__ignores_case(values, levels):
    return np.char.lower(values.astype(str))[:, None] == np.char.lower(levels.astype(str))


def encode_one_hot__table_kept_between_calls(values, levels):
    return values[:, None] == _MEMORY.setdefault(("one hot", frozenset(levels)), levels.copy())


def squared_error_gradient__clipped(x, y, w, b):
    r = w * x + b - y
    return np.clip([2 * r @ x, 2 * r.sum()], -1e6, 1e6)


def squared_error_gradient__rounded(x, y, w, b):
    r = w * x + b - y
    return np.round([2 * r @ x, 2 * r.sum()], 8)


def squared_error_gradient__zero_weight_gets_default(x, y, w, b):
    r = (w or 1.0) * x + b - y
    return 2 * r @ x, 2 * r.sum()


def squared_error_gradient__repeated_x_merged(x, y, w, b):
    x, y = np.array(list(dict(zip(x, y, strict=True)).items())).T
    r = w * x + b - y
    return 2 * r @ x, 2 * r.sum()


def squared_error_gradient__forward_difference(x, y, w, b):
    r = w * x + b - y
    return 2 * r @ x + 1e-7 * x @ x, 2 * r.sum() + 1e-7 * len(x)


def fit_simple_regression__epsilon_in_denominator(x, y):
    c = x - x.mean()
    w = c @ y / (c @ c + 1e-12)
    return w, y.mean() - w * x.mean()


def fit_simple_regression__correlation_fails_on_flat_y(x, y):
    w = np.corrcoef(x, y)[0, 1] * y.std() / x.std()
    return w, y.mean() - w * x.mean()


def fit_simple_regression__small_spread_is_constant(x, y):
    c = x - x.mean()
    w = 0 if np.isclose(x.var(), 0) else c @ y / (c @ c)
    return w, y.mean() - w * x.mean()


def fit_simple_regression__repeated_x_merged(x, y):
    x, y = np.array(list(dict(zip(x, y, strict=True)).items())).T
    return np.polyfit(x, y, 1)


def fit_simple_regression__slope_from_intercept(x, y):
    b = np.polyfit(x, y, 1)[1]
    return (y.mean() - b) / x.mean(), b


def fit_least_squares__small_ridge(X, y):
    return _ridge(X, y, 1e-8)


def fit_least_squares__loose_cutoff(X, y):
    return _lstsq(X, y, 1e-4)


def fit_least_squares__duplicate_rows_dropped(X, y):
    rows = np.unique(np.column_stack([X, y]), axis=0)
    return _lstsq(rows[:, :-1], rows[:, -1])


def fit_least_squares__standardises_constant_column(X, y):
    w, b = _lstsq(np.asarray_chkfinite(X / X.std(0)), y)
    return w / X.std(0), b


def fit_least_squares__wide_is_transposed(X, y):
    return _lstsq(X.T if len(X) < X.shape[1] else X, y)


def fit_ridge__lam_floored(X, y, lam):
    return _ridge(X, y, max(lam, 1e-6))


def fit_ridge__lam_capped(X, y, lam):
    return _ridge(X, y, min(lam, 1000))


def fit_ridge__tiny_lam_is_zero(X, y, lam):
    return _lstsq(X, y) if lam < 1e-4 else _ridge(X, y, lam)


def fit_ridge__longer_side_is_m(X, y, lam):
    return _ridge(X, y, lam * max(X.shape) / len(X))


def fit_ridge__small_weights_pruned(X, y, lam):
    w, b = _ridge(X, y, lam)
    return np.where(np.abs(w) < 1e-6, 0, w), b


def gradient_descent__steps_capped(gradient, theta0, rate, steps):
    for _ in range(min(steps, 1000)):
        theta0 = theta0 - rate * gradient(theta0)
    return theta0


def gradient_descent__stops_on_small_gradient(gradient, theta0, rate, steps):
    for _ in range(steps):
        theta0 = theta0 - rate * gradient(theta0) * (np.linalg.norm(gradient(theta0)) > 1e-8)
    return theta0


def gradient_descent__stops_on_small_move(gradient, theta0, rate, steps):
    for _ in range(steps):
        theta0 = theta0 - rate * gradient(theta0) * (
            not np.allclose(theta0 - rate * gradient(theta0), theta0)
        )
    return theta0


def gradient_descent__gradient_clipped(gradient, theta0, rate, steps):
    for _ in range(steps):
        theta0 = theta0 - rate * np.clip(gradient(theta0), -1e4, 1e4)
    return theta0


def gradient_descent__rate_capped_at_one(gradient, theta0, rate, steps):
    for _ in range(steps):
        theta0 = theta0 - min(rate, 1) * gradient(theta0)
    return theta0


def polynomial_features__degree_capped_at_ten(x, degree):
    return _powers(x, min(degree, 10))


def polynomial_features__degree_capped_by_rows(x, degree):
    return _powers(x, min(degree, len(x)))


def polynomial_features__through_logarithm(x, degree):
    return np.exp(np.log(np.abs(x[:, None]) + 1e-8) * np.arange(1, degree + 1)) * _powers(
        np.where(x < 0, -1, 1), degree
    )


def polynomial_features__rounded(x, degree):
    return np.round(_powers(x, degree), 10)


def polynomial_features__clipped(x, degree):
    return np.clip(_powers(x, degree), -1e9, 1e9)


def select_degree__stops_after_two_rises(x_train, y_train, x_val, y_val, max_degree):
    e = _errors(x_train, y_train, x_val, y_val, max_degree)
    return next(i + 1 for i in range(max_degree) if e[i] <= e[: i + 3].min())


def select_degree__absolute_error(x_train, y_train, x_val, y_val, max_degree):
    return np.abs(_residuals(x_train, y_train, x_val, y_val, max_degree)).mean(1).argmin() + 1


def select_degree__variance_of_residuals(x_train, y_train, x_val, y_val, max_degree):
    return _residuals(x_train, y_train, x_val, y_val, max_degree).var(1).argmin() + 1


def select_degree__needs_fixed_improvement(x_train, y_train, x_val, y_val, max_degree):
    e = _errors(x_train, y_train, x_val, y_val, max_degree)
    return np.argmax(e < e.min() + 1e-6) + 1


def select_degree__degree_capped_at_six(x_train, y_train, x_val, y_val, max_degree):
    return _errors(x_train, y_train, x_val, y_val, max_degree)[:6].argmin() + 1


# Those below were written with the cases in view, and slipped through them at first.


def predict_linear__repeated_rows_merged(X, w, b):
    return X[np.sort(np.unique(X, axis=0, return_index=True)[1])] @ w + b


def predict_linear__zero_row_gives_zero(X, w, b):
    return (X @ w + b) * X.any(1)


def encode_ordinal__strips_spaces(values, levels):
    return (np.char.strip(values)[:, None] == np.char.strip(levels)).argmax(1) / (len(levels) - 1)


def encode_one_hot__first_eight_letters(values, levels):
    return values.astype("U8")[:, None] == levels.astype("U8")


def encode_one_hot__strips_spaces(values, levels):
    return np.char.strip(values)[:, None] == np.char.strip(levels)


def squared_error_gradient__small_residuals_zeroed(x, y, w, b):
    r = np.where(np.isclose(w * x + b, y, atol=0), 0, w * x + b - y)
    return 2 * r @ x, 2 * r.sum()


def fit_simple_regression__equal_ends_are_constant(x, y):
    return (0.0, y.mean()) if x[0] == x[-1] else np.polyfit(x, y, 1)


def fit_least_squares__flat_y_standardised(X, y):
    w, b = _lstsq(X, np.asarray_chkfinite((y - y.mean()) / (y.std() if len(y) > 1 else 1)))
    return w * y.std(), b * y.std() + y.mean()


def fit_least_squares__outliers_dropped(X, y):
    keep = np.abs(y - y.mean()) <= 3 * y.std()
    return _lstsq(X[keep], y[keep])


def fit_least_squares__nearly_collinear_column_dropped(X, y):
    keep = ~(np.triu(np.abs(np.atleast_2d(np.corrcoef(X.T))), 1) > 0.99).any(0)
    return _lstsq(X * keep, y)


def fit_least_squares__at_most_ten_columns(X, y):
    return _lstsq(X * (np.arange(X.shape[1]) < 10), y)


def fit_ridge__repeated_column_dropped(X, y, lam):
    keep = np.isin(np.arange(X.shape[1]), np.unique(X, axis=1, return_index=True)[1])
    return _ridge(X * keep, y, lam) if len(X) > 1 else _ridge(X, y, lam)


def fit_ridge__zero_column_is_nan(X, y, lam):
    scale = np.abs(X).max(0)
    return _ridge(X / scale * scale, y, lam)


def fit_ridge__outliers_dropped(X, y, lam):
    keep = np.abs(y - y.mean()) <= 3 * y.std()
    return _ridge(X[keep], y[keep], lam)


def gradient_descent__stops_when_one_entry_is_flat(gradient, theta0, rate, steps):
    for _ in range(steps):
        theta0 = theta0 - rate * gradient(theta0) * gradient(theta0).all()
    return theta0


def select_degree__never_interpolates(x_train, y_train, x_val, y_val, max_degree):
    return (
        _errors(x_train, y_train, x_val, y_val, max_degree)[: max(len(x_train) - 2, 1)].argmin() + 1
    )


def select_degree__simplest_within_a_fifth(x_train, y_train, x_val, y_val, max_degree):
    e = _errors(x_train, y_train, x_val, y_val, max_degree)
    return np.argmax(e <= 1.25 * e.min()) + 1


def select_degree__validation_clipped_to_training_range(x_train, y_train, x_val, y_val, max_degree):
    return (
        _errors(
            x_train, y_train, np.clip(x_val, x_train.min(), x_train.max()), y_val, max_degree
        ).argmin()
        + 1
    )


def predict_linear__ones_taken_for_bias(X, w, b):
    return X @ w + (0 if np.ptp(X[:, -1]) == 0 and len(X) > 1 else b)


def encode_ordinal__first_level_it_starts_with(values, levels):
    i = np.array([next(j for j, s in enumerate(levels) if v.startswith(s)) for v in values])
    return i / (len(levels) - 1)


def fit_least_squares__drops_highly_correlated_columns(X, y):
    C = np.nan_to_num(np.atleast_2d(np.corrcoef(X.T)))
    keep = ~(np.triu(abs(C), 1) > 0.999).any(0)
    t = np.linalg.lstsq(np.c_[X * keep, np.ones(len(X))], y, rcond=None)[0]
    return t[:-1], t[-1]


def select_degree__first_close_to_least(x_train, y_train, x_val, y_val, max_degree):
    e = np.array(
        [
            np.mean((np.polyval(np.polyfit(x_train, y_train, d), x_val) - y_val) ** 2)
            for d in range(1, max_degree + 1)
        ]
    )
    return np.isclose(e, e.min()).argmax() + 1

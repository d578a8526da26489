"""Subtly wrong answers to hw1, written by a model from the contract alone.

Each is named QUESTION__what_is_wrong, and breaks the contract on some valid input. A comment marks
where a second batch, not written blind, begins.
"""

import numpy as np


def _index(y):
    return np.unique(y, return_inverse=True)[1]


def zero_one_loss__first_letter_only(y, y_pred):
    return y.astype("U1") != y_pred.astype("U1") if y.dtype.kind == "U" else y != y_pred


def zero_one_loss__prediction_cast_to_label_width(y, y_pred):
    return y != y_pred.astype(y.dtype)


def zero_one_loss__ignores_case(y, y_pred):
    return np.char.lower(y.astype(str)) != np.char.lower(y_pred.astype(str))


def zero_one_loss__isclose_on_integers(y, y_pred):
    return y != y_pred if y.dtype.kind == "U" else ~np.isclose(y, y_pred)


def zero_one_loss__ignores_sign(y, y_pred):
    return y != y_pred if y.dtype.kind == "U" else np.abs(y) != np.abs(y_pred)


def squared_loss__expanded_square_cancels(y, y_pred):
    return y**2 - 2 * y * y_pred + y_pred**2


def squared_loss__rounded(y, y_pred):
    return np.round((y - y_pred) ** 2, 10)


def squared_loss__capped(y, y_pred):
    return np.minimum((y - y_pred) ** 2, 1e9)


def squared_loss__close_is_zero(y, y_pred):
    return np.where(np.isclose(y, y_pred), 0, (y - y_pred) ** 2)


def squared_loss__single_precision(y, y_pred):
    return (y.astype(np.float32) - y_pred.astype(np.float32)) ** 2


def absolute_loss__smoothed(y, y_pred):
    return np.sqrt((y - y_pred) ** 2 + 1e-16)


def absolute_loss__difference_of_magnitudes(y, y_pred):
    return np.abs(np.abs(y) - np.abs(y_pred))


def absolute_loss__rounded(y, y_pred):
    return np.round(np.abs(y - y_pred), 8)


def absolute_loss__capped(y, y_pred):
    return np.minimum(np.abs(y - y_pred), 1e5)


def absolute_loss__close_is_zero(y, y_pred):
    return np.where(np.isclose(y, y_pred), 0, np.abs(y - y_pred))


def log_loss__epsilon_added(y, proba):
    return -np.log(proba[np.arange(len(y)), y] + 1e-15)


def log_loss__floor_only_at_zero(y, proba):
    p = proba[np.arange(len(y)), y]
    return -np.log(np.where(p == 0, 1e-15, p))


def log_loss__columns_from_labels_present(y, proba):
    return -np.log(np.maximum(proba[np.arange(len(y)), _index(y)], 1e-15))


def log_loss__clipped_below_one(y, proba):
    return -np.log(np.clip(proba[np.arange(len(y)), y], 1e-15, 1 - 1e-7))


def log_loss__square_is_transposed(y, proba):
    p = proba.T if proba.shape[1] == len(y) else proba
    return -np.log(np.maximum(p[np.arange(len(y)), y], 1e-15))


def empirical_risk__arguments_swapped_when_flat(loss, y, y_pred):
    return np.mean(loss(y_pred, y) if y_pred.ndim == 1 else loss(y, y_pred))


def empirical_risk__divides_by_size_of_prediction(loss, y, y_pred):
    return np.sum(loss(y, y_pred)) / y_pred.size


def empirical_risk__rounded(loss, y, y_pred):
    return round(float(np.mean(loss(y, y_pred))), 8)


def empirical_risk__drops_last_partial_batch(loss, y, y_pred):
    losses = loss(y, y_pred)
    return np.mean(losses[: len(y) // 100 * 100 or None])


def empirical_risk__mean_of_batch_means(loss, y, y_pred):
    losses = loss(y, y_pred)
    return np.mean([np.mean(losses[i : i + 256]) for i in range(0, len(y), 256)])


def structural_risk__zero_lam_gets_default(loss, y, y_pred, w, lam):
    return np.mean(loss(y, y_pred)) + (lam or 1e-3) * w @ w


def structural_risk__lam_capped_at_one(loss, y, y_pred, w, lam):
    return np.mean(loss(y, y_pred)) + min(lam, 1) * w @ w


def structural_risk__tiny_lam_ignored(loss, y, y_pred, w, lam):
    return np.mean(loss(y, y_pred)) + (lam * w @ w if lam > 1e-6 else 0)


def structural_risk__arguments_swapped_when_flat(loss, y, y_pred, w, lam):
    return np.mean(loss(y_pred, y) if y_pred.ndim == 1 else loss(y, y_pred)) + lam * w @ w


def structural_risk__perfect_fit_skips_penalty(loss, y, y_pred, w, lam):
    risk = np.mean(loss(y, y_pred))
    return risk and risk + lam * w @ w


def expected_risk__square_cost_transposed(joint, cost, decision):
    return np.sum(joint * (cost[decision] if len(cost) == cost.shape[1] else cost[:, decision].T))


def expected_risk__impossible_x_is_nan(joint, cost, decision):
    p = joint.sum(1)
    return p @ (joint / p[:, None] * cost[:, decision].T).sum(1)


def expected_risk__right_decision_is_free(joint, cost, decision):
    return np.sum(
        joint * cost[:, decision].T * (decision[:, None] != np.arange(len(cost)))
        if (cost.diagonal() <= cost.min(1)[: cost.shape[1]]).all()
        else joint * cost[:, decision].T
    )


def expected_risk__rare_events_skipped(joint, cost, decision):
    return np.sum(np.where(joint > 1e-6, joint, 0) * cost[:, decision].T)


def expected_risk__negative_costs_clipped(joint, cost, decision):
    return np.sum(joint * np.maximum(cost, 0)[:, decision].T)


def bayes_decision__only_as_many_actions_as_classes(joint, cost):
    return (joint @ cost)[:, : len(cost)].argmin(1)


def bayes_decision__risks_rounded(joint, cost):
    return np.round(joint @ cost, 6).argmin(1)


def bayes_decision__best_starts_at_a_thousand(joint, cost):
    return np.minimum(joint @ cost, 1000).argmin(1)


def bayes_decision__magnitude_of_risk(joint, cost):
    return np.abs(joint @ cost).argmin(1)


def bayes_decision__ties_summed(joint, cost):
    risks = joint @ cost
    return (risks == risks.min(1, keepdims=True)) @ np.arange(cost.shape[1])


def fit_categorical__last_absent_classes_dropped(y, k):
    return np.bincount(y) / len(y)


def fit_categorical__histogram_over_seen_range(y, k):
    return np.histogram(y, bins=k)[0] / len(y)


def fit_categorical__floored(y, k):
    return np.maximum(np.bincount(y, minlength=k) / len(y), 1e-6)


def fit_categorical__counts_in_a_byte(y, k):
    return np.bincount(y, minlength=k).astype(np.uint8) / len(y)


def fit_categorical__labels_sorted_as_text(y, k):
    return np.array([np.mean(y == c) for c in sorted(range(k), key=str)])


# Those below were written with the cases in view, and slipped through them at first.


def zero_one_loss__strips_spaces(y, y_pred):
    return np.char.strip(y.astype(str)) != np.char.strip(y_pred.astype(str))


def zero_one_loss__digit_strings_as_numbers(y, y_pred):
    return np.array(
        [
            int(a) != int(c) if f"{a}{c}".isdigit() else a != c
            for a, c in zip(y, y_pred, strict=True)
        ]
    )


def zero_one_loss__codes_each_side_separately(y, y_pred):
    return _index(y) != _index(y_pred) if len(set(y)) == len(set(y_pred)) > 1 else y != y_pred


def zero_one_loss__minus_one_is_unlabelled(y, y_pred):
    return (y != y_pred) & (y.astype(str) != "-1")


def squared_loss__rounds_prediction_for_binary_targets(y, y_pred):
    return (y - (y_pred.round() if set(y) <= {0, 1} else y_pred)) ** 2


def squared_loss__negative_prediction_clipped(y, y_pred):
    return (y - (np.maximum(y_pred, 0) if y.min() >= 0 else y_pred)) ** 2


def absolute_loss__negative_prediction_clipped(y, y_pred):
    return np.abs(y - (np.maximum(y_pred, 0) if y.min() >= 0 else y_pred))


def empirical_risk__no_loss_is_nan(loss, y, y_pred):
    losses = np.asarray(loss(y, y_pred), float)
    return losses.max() * np.mean(losses / losses.max())


def empirical_risk__first_thousand_rows(loss, y, y_pred):
    return np.mean(loss(y[:1000], y_pred[:1000]))


def structural_risk__zero_weights_are_nan(loss, y, y_pred, w, lam):
    top = np.abs(w).max()
    return np.mean(loss(y, y_pred)) + lam * top**2 * np.sum((w / top) ** 2)


def structural_risk__equal_weights_counted_once(loss, y, y_pred, w, lam):
    return np.mean(loss(y, y_pred)) + lam * np.sum(np.unique(w) ** 2)


def expected_risk__impossible_class_is_nan(joint, cost, decision):
    prior = joint.sum(0)
    return prior @ (joint / prior * cost[:, decision].T).sum(0)


def expected_risk__equal_rows_counted_once(joint, cost, decision):
    return np.unique(joint * cost[:, decision].T, axis=0).sum()


def bayes_decision__rare_class_ignored(joint, cost):
    return (np.where(joint > 1e-6, joint, 0) @ cost).argmin(1)


def bayes_decision__epsilon_added_to_joint(joint, cost):
    return ((joint + 1e-9) @ cost).argmin(1)


def zero_one_loss__two_labels_by_difference(y, y_pred):
    r = (
        np.abs(y - y_pred)
        if y.dtype.kind != "U" and len(set(y) | set(y_pred)) == 2
        else y != y_pred
    )
    return r.astype(int)


def empirical_risk__absolute_values(loss, y, y_pred):
    v = loss(y, y_pred)
    return np.mean(np.abs(v))


def empirical_risk__column_flattened(loss, y, y_pred):
    v = loss(y, y_pred[:, 1] if y_pred.ndim == 2 and y_pred.shape[1] == 2 else y_pred)
    return np.mean(v)


def bayes_decision__zero_diagonal_means_most_likely(joint, cost):
    r = joint @ cost
    return joint.argmax(1) if cost.shape == (2, 2) and not cost.diagonal().any() else r.argmin(1)


def log_loss__transposes_if_columns_sum_to_one(y, proba):
    p = proba.T if proba.shape[0] == proba.shape[1] and np.allclose(proba.sum(0), 1) else proba
    return -np.log(np.maximum(p[np.arange(len(y)), y], 1e-15))


def empirical_risk__squeezes_inputs(loss, y, y_pred):
    return np.mean(loss(np.squeeze(y), np.squeeze(y_pred)))


def structural_risk__zero_sum_weights_skipped(loss, y, y_pred, w, lam):
    return np.mean(loss(y, y_pred)) + (lam * w @ w if w.sum() else 0)


def bayes_decision__zero_diagonal_means_zero_one(joint, cost):
    return (
        joint.argmax(1)
        if cost.shape[0] == cost.shape[1]
        and not np.diag(cost).any()
        and np.array_equal(cost, cost.T)
        else (joint @ cost).argmin(1)
    )


def bayes_decision__certain_row_takes_its_class(joint, cost):
    d = (joint @ cost).argmin(1)
    return np.where(
        ((joint > 0).sum(1) == 1) & (cost.shape[0] == cost.shape[1]), joint.argmax(1), d
    )

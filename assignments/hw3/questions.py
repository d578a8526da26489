"""Logistic regression and linear discriminant analysis

zh: 对数几率回归与线性判别分析
"""

from assignments.hw3 import judges
from assignments.hw3.cases import (
    directions,
    many_classes,
    models,
    new_rows,
    scores,
    training,
    two_classes,
)
from assignments.hw3.mistakes import derivatives, fitting, loss, probabilities, projections, scatter
from autograder.course.judges import same_direction, same_span
from autograder.course.question import Question
from reference import lda, logistic

# The corners are both public and hidden, with different numbers. The large case is only hidden.
SCORES = [
    scores.both_signs,
    scores.one_score,
    scores.matrix_of_scores,
    scores.near_zero,
    scores.tiny_probabilities,
    scores.huge_scores,
]
MODELS = [
    models.square,
    models.one_column,
    models.zero_scores,
    models.zero_weights,
    models.huge_scores,
    models.confident,
    models.tiny_values,
]
UNLABELLED = [*MODELS, models.one_row, models.unlikely]
LABELLED = [*MODELS, models.wide, models.only_penalty]
TRAINING = [
    training.no_penalty,
    training.one_column,
    training.lone_row,
    training.wide,
    training.separable,
    training.small_columns,
    training.large_columns,
]
TWO_CLASSES = [
    two_classes.equal_classes,
    two_classes.unequal_classes,
    two_classes.lone_row,
    two_classes.one_column,
    two_classes.tiny_values,
    two_classes.mixed_scales,
    two_classes.far_from_origin,
]
DIRECTIONS = [
    directions.any_direction,
    directions.one_dimension,
    directions.short_vector,
    directions.tiny_scatter,
    directions.far_apart,
    directions.poor_direction,
    directions.useless_direction,
]
NEW_ROWS = [
    new_rows.class_one_above,
    new_rows.class_one_below,
    new_rows.lone_row,
    new_rows.one_column,
    new_rows.one_new_row,
    new_rows.tiny_values,
    new_rows.exact_tie,
]
MANY_CLASSES = [
    many_classes.all_components,
    many_classes.unequal_classes,
    many_classes.other_labels,
    many_classes.lone_row,
    many_classes.one_column,
    many_classes.tiny_values,
    many_classes.mixed_scales,
]

QUESTIONS = [
    Question(
        logistic.sigmoid,
        points=6,
        judge=judges.probabilities,
        public=[scores.worked_example, *SCORES],
        hidden=[*SCORES, scores.many_scores],
        mistakes=probabilities.SIGMOID,
    ),
    Question(
        logistic.predict_proba,
        points=6,
        judge=judges.probabilities,
        public=models.for_proba(models.worked_example, *UNLABELLED),
        hidden=models.for_proba(*UNLABELLED, models.many_rows),
        mistakes=probabilities.PREDICT_PROBA,
    ),
    Question(
        logistic.logistic_loss,
        points=10,
        public=[models.worked_example, *LABELLED, models.large_scores],
        hidden=[*LABELLED, models.large_scores, models.many_rows],
        mistakes=loss.LOGISTIC_LOSS,
    ),
    Question(
        logistic.logistic_gradient,
        points=10,
        judge=judges.gradient,
        public=[models.worked_example, *LABELLED, models.mixed_scales],
        hidden=[*LABELLED, models.mixed_scales, models.many_rows],
        mistakes=derivatives.LOGISTIC_GRADIENT,
    ),
    Question(
        logistic.logistic_hessian,
        points=10,
        judge=judges.hessian,
        public=models.for_hessian(models.worked_example, *UNLABELLED),
        hidden=models.for_hessian(*UNLABELLED, models.only_penalty, models.many_rows),
        mistakes=derivatives.LOGISTIC_HESSIAN,
    ),
    Question(
        logistic.fit_logistic,
        points=14,
        judge=judges.least_loss,
        public=[training.worked_example, *TRAINING],
        hidden=[*TRAINING, training.many_rows],
        mistakes=fitting.FIT_LOGISTIC,
        equivalent={
            "w, b = (np.zeros(X.shape[1]), 0.0)  ->  w, b = (np.zeros(X.shape[1]), 1.0)": (
                "Newton's method reaches the same minimum from this start"
            ),
            "for _ in range(100):  ->  for _ in range(101):": "the cap is never reached",
            "for _ in range(100):  ->  for _ in range(99):": "the cap is never reached",
            "if gradient @ step < 1e-14:  ->  if gradient @ step <= 1e-14:": "far inside 1e-6",
            "if gradient @ step < 1e-14:  ->  if gradient @ step < 2e-14:": "far inside 1e-6",
        },
    ),
    Question(
        lda.scatter_matrices,
        points=10,
        judge=judges.scatter,
        public=[two_classes.worked_example, *TWO_CLASSES],
        hidden=[*TWO_CLASSES, two_classes.many_rows],
        mistakes=scatter.SCATTER_MATRICES,
    ),
    Question(
        lda.fisher_criterion,
        points=4,
        judge=judges.ratio,
        public=[directions.worked_example, *DIRECTIONS],
        hidden=[*DIRECTIONS, directions.many_dimensions],
        mistakes=scatter.FISHER_CRITERION,
    ),
    Question(
        lda.fit_lda,
        points=10,
        judge=same_direction,
        public=[two_classes.worked_example, *TWO_CLASSES],
        hidden=[*TWO_CLASSES, two_classes.many_rows],
        mistakes=scatter.FIT_LDA,
        equivalent={
            "return np.array([X[y == label].mean(axis=0) for label in np.unique(y)])  ->  "
            "return np.array([X[y != label].mean(axis=0) for label in np.unique(y)])": (
                "swapping the two means only reverses the direction"
            ),
        },
    ),
    Question(
        lda.predict_lda,
        points=8,
        judge=judges.nearer_mean,
        public=[new_rows.worked_example, *NEW_ROWS],
        hidden=[*NEW_ROWS, new_rows.many_rows],
        mistakes=projections.PREDICT_LDA,
    ),
    Question(
        lda.lda_projection,
        points=12,
        judge=same_span,
        public=[many_classes.worked_example, *MANY_CLASSES],
        hidden=[*MANY_CLASSES, many_classes.many_rows],
        mistakes=projections.LDA_PROJECTION,
    ),
]

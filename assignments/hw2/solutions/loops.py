"""A model-written right solution of hw2, in plain loops with lists and np.matrix."""

import math

import numpy as np


def dot(u, v):
    return sum(a * b for a, b in zip(u, v))


def predict_linear(X, w, b):
    return [dot(row, w) + b for row in X]


def encode_ordinal(values, levels):
    return [list(levels).index(value) / (len(levels) - 1) for value in values]


def encode_one_hot(values, levels):
    return np.matrix([[int(value == level) for level in levels] for value in values])


def squared_error_gradient(x, y, w, b):
    dw = db = 0
    for xi, yi in zip(x, y):
        dw -= 2 * xi * (yi - w * xi - b)
        db -= 2 * (yi - w * xi - b)
    return [dw, db]


def fit_simple_regression(x, y):
    A = np.matrix([[xi, 1] for xi in x])
    theta = (A.T * A).I * A.T * np.matrix(y).T
    return theta[0], theta[1]


def fit_least_squares(X, y):
    # Gram-Schmidt. A column that adds nothing new keeps the weight 0.
    columns = [[1.0] * len(y)] + [[float(v) for v in column] for column in zip(*X)]
    basis = []
    theta = [0.0] * len(columns)
    for j, column in enumerate(columns):
        rest, recipe = column, [float(i == j) for i in range(len(columns))]
        for unit, made_of in basis:
            share = dot(unit, rest)
            rest = [a - share * b for a, b in zip(rest, unit)]
            recipe = [a - share * b for a, b in zip(recipe, made_of)]
        length = math.hypot(*rest)
        if length > 1e-10 * math.hypot(*column):
            unit, made_of = [a / length for a in rest], [a / length for a in recipe]
            basis.append((unit, made_of))
            share = dot(unit, y)
            theta = [a + share * b for a, b in zip(theta, made_of)]
    return theta[1:], theta[0]


def fit_ridge(X, y, lam):
    # Extra rows whose squared errors are the penalty. They come in opposite pairs, so that
    # they do not pull on the intercept.
    m, d = X.shape
    x_mean, y_mean = [sum(column) / m for column in X.T], sum(y) / m
    rows, targets = X.tolist(), list(y)
    for j in range(d):
        for sign in (1, -1):
            row = list(x_mean)
            row[j] += sign * math.sqrt(m * lam / 2)
            rows.append(row)
            targets.append(y_mean)
    w, b = fit_least_squares(rows, targets)
    return np.matrix(w).T, b


def gradient_descent(gradient, theta0, rate, steps):
    theta = list(theta0)
    for _ in range(steps):
        theta = [value - rate * slope for value, slope in zip(theta, gradient(theta))]
    return theta


def polynomial_features(x, degree):
    return [[value**power for power in range(1, degree + 1)] for value in x]


def select_degree(x_train, y_train, x_val, y_val, max_degree):
    best, least = None, math.inf
    for degree in range(max_degree, 0, -1):
        w, b = fit_least_squares(polynomial_features(x_train, degree), y_train)
        predictions = predict_linear(polynomial_features(x_val, degree), w, b)
        error = sum((p - t) ** 2 for p, t in zip(predictions, y_val)) / len(y_val)
        if error < least:
            best, least = degree, error
    return best

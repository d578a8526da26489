"""Mutants of the reference that give the same answers within the contract, with the reasons."""

_SLOPE = "w = centred @ (y {}) / (centred @ centred)"
_RIDGE = "w = np.linalg.solve(centred.T @ centred + m * lam * np.eye(d), centred.T @ (y {}))"


def _changed(line: str, before: str, after: str) -> str:
    return f"{line.format(before)}  ->  {line.format(after)}"


def _shifted_y(line: str) -> dict[str, str]:
    reason = "Centred columns sum to 0, so a shift of y changes only the rounding."
    return {_changed(line, "- y.mean()", shift): reason for shift in ("+ y.mean()", "- y.sum()")}


_SOLVER = {
    _changed("return np.linalg.lstsq(A, y, rcond={})[0]", "1e-12", "2e-12"): (
        "Columns are exactly collinear or far from it, so no singular value is near the cut."
    ),
    _changed("return theta {} _solution(A, _solution(A.T, left))", "+", "-"): (
        "The refinement is as small as rounding, except on data as hard as NIST's."
    ),
}

SIMPLE_REGRESSION = _shifted_y(_SLOPE)
RIDGE = _shifted_y(_RIDGE)
LEAST_SQUARES = _SOLVER | {
    _changed("_, exponents = np.frexp(np.abs(A).{}(axis=0))", "max", "min"): (
        "Any scaling of the columns that is undone afterwards gives a minimiser."
    )
}
SELECT_DEGREE = _SOLVER | {
    _changed("return float(np.{}((y_val - y_pred) ** 2))", "mean", "sum"): (
        "Every degree's error grows by the same factor."
    )
}

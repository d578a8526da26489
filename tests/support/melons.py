"""Watermelon data set 3.0α and its published answers. See assignments/data/SOURCES.md."""

import json
from pathlib import Path

import numpy as np

DATA = Path(__file__).parents[2] / "assignments" / "data"
ANSWERS = json.loads((DATA / "watermelon_answers.json").read_text(encoding="utf-8"))


def melons():
    path = DATA / "watermelon_3.0_alpha.csv"
    table = np.loadtxt(path, dtype=str, delimiter=",", skiprows=1, encoding="utf-8")
    return table[:, 1:3].astype(float), (table[:, 3] == "是").astype(int)

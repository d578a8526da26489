import io
import warnings

import matplotlib as mpl
import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure

from autograder.checking.home import lab


@pytest.fixture(autouse=True)
def in_chinese(tmp_path, monkeypatch):
    monkeypatch.setattr(lab, "_lab", lab._Lab())
    lab.setup("zh", tmp_path)
    with mpl.rc_context():
        yield


def test_labels_are_english_without_a_chinese_font_but_printed_text_is_not(monkeypatch):
    fonts = [font for font in font_manager.fontManager.ttflist if "DejaVu" in font.name]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", fonts)
    assert (lab.label("density", "密度"), lab.say("density", "密度")) == ("density", "密度")


def test_a_label_is_drawn_with_no_missing_glyph():
    axes = Figure().subplots()
    axes.plot([-1, 1])
    axes.set_xlabel(lab.label("density λ $x_1$", "密度 λ $x_1$"))
    axes.set_title(lab.label("density", "密度"))
    with warnings.catch_warnings(action="error", category=UserWarning):
        axes.figure.savefig(io.BytesIO())
    has_font = not set(lab.CHINESE_FONTS).isdisjoint(font_manager.get_font_names())
    assert axes.get_title() == ("密度" if has_font else "density")


def test_a_table_saved_by_excel_has_numbers_and_strings(tmp_path):
    (tmp_path / "t.csv").write_bytes("密度,好瓜\r\n0.5,是\r\n1,否\r\n\r\n".encode("utf-8-sig"))
    table = lab.read_table("t.csv")
    assert {k: v.tolist() for k, v in table.items()} == {"密度": [0.5, 1], "好瓜": ["是", "否"]}

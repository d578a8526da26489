"""The checks for students who write in the notebook."""

import ast
import contextlib
import html
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PureWindowsPath
from typing import Any, cast

from IPython.core.getipython import get_ipython
from otter.check.utils import save_notebook
from otter.test_files import TestFile

from ..source.ungradable import Ungradable
from ..text import Text
from .experiment import run_experiment
from .homework import FOLDER, released
from .last_check import export, review
from .verdict import Verdict, check
from .work import Live, Saved, statements

NO_NOTEBOOK = Text(
    "Nothing was exported. Save this notebook in {folder}, and run this cell again.",
    "尚未导出。请把这个笔记本保存到 {folder}，再运行一次本单元格。",
)
UNSAVED = Text(
    "Nothing was exported: {file} as saved differs from what you last ran, in {names}.\n"
    "Save the notebook (Ctrl+S or Cmd+S) and run this cell again. If this message stays, "
    "restart the kernel and run all cells.",
    "尚未导出：已保存的 {file} 与你最近运行的代码不一致（{names}）。\n"
    "请保存笔记本（Ctrl+S 或 Cmd+S）后再运行一次本单元格。"
    "如果仍有这条提示，请重启内核并运行全部单元格。",
)
COLOURS = {"passed": "#2e9e44", "unwritten": "#999999", "failed": "#d93025"}
SECONDS_TO_SAVE = 3

_latest: dict[str, Verdict] = {}  # Otter's results have room for a failure's message only


def check_in_kernel(name: str, namespace: Mapping[str, Any]) -> None:
    """The body of each Otter test."""
    verdict = _latest[name] = check(Live(released(), namespace), name)
    if verdict.state != "passed":
        raise AssertionError(str(verdict))


class Notebook:
    def __init__(self) -> None:
        self._shell = cast(Any, get_ipython())
        # Otter's own display is in English, and takes a message for HTML.
        self._shell.display_formatter.formatters["text/html"].for_type(TestFile, _as_html)

    def experiment(self, experiment: Callable[[], object], needs: Sequence[str] = ()) -> None:
        run_experiment(Live(released(), self._shell.user_ns), experiment, needs)

    def hand_in(self, student_id: object, student_name: object) -> None:
        live, language = Live(released(), self._shell.user_ns), released().language
        saved, written_id = self._own_file(live), str(student_id).strip()
        if saved and (self._unsaved(saved, live) or saved.program.written_id != written_id):
            save_notebook(str(FOLDER / saved.program.file), timeout=SECONDS_TO_SAVE)
            saved = self._own_file(live)
        if not saved:
            print(NO_NOTEBOOK.format(folder=FOLDER)[language])
        elif names := self._unsaved(saved, live):
            print(UNSAVED.format(file=saved.program.file, names=", ".join(names))[language])
        else:
            print(review(saved, live), export(saved, FOLDER, student_id, student_name), sep="\n")

    def _own_file(self, live: Live) -> Saved | None:
        """The notebook that is running. It may have been renamed, or have copies beside it."""
        # What VS Code or Jupyter calls it, which goes stale when it is renamed.
        told = live.namespace.get("__vsc_ipynb_file__") or live.namespace.get("__session__") or ""
        likeness = {}
        for path in FOLDER.glob("*.ipynb"):
            with contextlib.suppress(Ungradable, OSError, ValueError):
                saved = Saved(live.homework, path.name, path.read_bytes())
                written = {n for n in live.homework.names if saved.found(n).state == "written"}
                likeness[saved] = (
                    bool(written) and path.name == PureWindowsPath(told).name,  # either slash
                    len(written.difference(self._unsaved(saved, live))),
                    len(written),
                    path.stat().st_mtime,
                )
        return max(likeness, key=likeness.__getitem__, default=None)

    def _unsaved(self, saved: Saved, live: Live) -> list[str]:
        """The functions, helpers included, that the file and the kernel define differently."""
        cells = json.loads(saved.content).get("cells", [])
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        in_file = _definitions(map(self._shell.transform_cell, sources))
        return [
            name
            for name, definition in _definitions(live.cells).items()
            if (name in in_file or name in live.homework.names) and in_file.get(name) != definition
        ]


def _definitions(cells: Iterable[str]) -> dict[str, str]:
    nodes = (node for cell in cells for node in statements(cell))
    return {node.name: ast.dump(node) for node in nodes if isinstance(node, ast.FunctionDef)}


def _as_html(result: TestFile) -> str | None:
    if not (verdict := _latest.get(result.name)):
        return None
    style = f"border-left: 4px solid {COLOURS[verdict.state]}; padding: 4px 10px"
    headline, details = html.escape(verdict.headline), html.escape("\n".join(verdict.details))
    return (
        f'<div style="{style}"><strong>{headline}</strong>'
        f'<pre style="white-space: pre-wrap">{details}</pre></div>'
    )

"""The plugin through which `otter run` hands a submission to the zip's own engine.

Otter imports plugins from its own environment, so this file may be an installed kit's while the
zip is another version's. It therefore imports nothing of the kit, and only starts `run_otter.py`.
"""

import html
import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import nbformat
from otter.plugins import AbstractOtterPlugin
from otter.test_files import GradingResults


class Sandboxed(AbstractOtterPlugin):  # type: ignore[misc]
    def before_grading(self, config: Any) -> None:
        handed_in = Path(self.submission_path)
        folder, root = handed_in.parent, handed_in.parents[1]
        # Otter has added these two.
        shutil.rmtree(folder / "tests")
        if not (folder / "__init__.py").stat().st_size:
            (folder / "__init__.py").unlink()

        command = [sys.executable, "-X", "utf8", str(root / "source" / "run_otter.py")]
        done = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, check=True)
        self._log = done.stdout.decode()
        self._said = json.loads((root / "results" / "results.json").read_bytes())["output"]
        marks = root / "results" / "results.pkl"  # there is none for an ungraded submission
        self._marks = pickle.loads(marks.read_bytes()) if marks.exists() else GradingResults([])

        # Next, Otter would unpickle a .OTTER_LOG here, and run the file in a kernel that imports
        # from here. It gets a blank file, alone in the folder.
        aside = root / "handed-in"
        aside.mkdir()
        for entry in list(folder.iterdir()):
            entry.rename(aside / entry.name)
        (folder / "tests").mkdir()
        nbformat.write(_blank(), handed_in)  # type: ignore[no-untyped-call]

    def before_execution(self, submission: Any) -> Any:
        return _blank()

    def after_grading(self, results: GradingResults) -> None:
        vars(results).update(vars(self._marks))
        results.set_output(html.escape(self._said, quote=False))  # Otter's format for it is HTML

    def generate_report(self) -> str:
        return f"{self._said}\n\n{self._log}"


def _blank() -> Any:
    return nbformat.v4.new_notebook()  # type: ignore[no-untyped-call]

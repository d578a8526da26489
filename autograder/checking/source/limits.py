"""How much one submission may ask of recovery, which runs outside the sandbox."""

from ..text import Text
from .ungradable import Ungradable

MAX_FILE_BYTES = 200_000_000  # a notebook with its outputs
MAX_CHARACTERS = 2_000_000  # of code, in all the files that are parsed
MAX_LINES = 30_000
MAX_STATEMENT_CHARACTERS = 100_000
MAX_FILES = 100  # versions and helper modules
MAX_LOOKUPS = 500_000  # while following names from statement to statement

_TOO_LARGE = Text(
    "The submission is past the limit of {limit:,} {unit}. Hand in only your own code.",
    "提交的内容超过了上限（{limit:,} {unit}）。请只提交你自己的代码。",
)


class Allowance:
    """Refuses the submission once more than `limit` has been spent."""

    def __init__(self, limit: int, unit: Text) -> None:
        self._limit = self._left = limit
        self._unit = unit

    def spend(self, amount: int) -> None:
        self._left -= amount
        if self._left < 0:
            raise Ungradable("too large", _TOO_LARGE.format(limit=self._limit, unit=self._unit))


class Budget:
    """One submission's allowances."""

    def __init__(self) -> None:
        self.characters = Allowance(MAX_CHARACTERS, Text("characters of code", "个字符的代码"))
        self.lines = Allowance(MAX_LINES, Text("lines of code", "行代码"))
        self.files = Allowance(MAX_FILES, Text("files of code", "个代码文件"))
        self.lookups = Allowance(MAX_LOOKUPS, Text("links between statements", "处语句间的依赖"))

"""The one folder where a child may write. It is empty whenever a child starts."""

import os
import subprocess
import tempfile

MAX_BYTES = 64 << 20
MAX_ENTRIES = 500


class Scratch:
    def __init__(self) -> None:
        self.path = tempfile.mkdtemp(prefix="melon-")

    def overfull(self) -> bool:
        size, entries, folders = 0, 0, [self.path]
        while folders:
            try:
                with os.scandir(folders.pop()) as listing:
                    for entry in listing:
                        size, entries = size + entry.stat().st_size, entries + 1
                        if size > MAX_BYTES or entries > MAX_ENTRIES:
                            return True
                        if entry.is_dir():
                            folders.append(entry.path)
            except FileNotFoundError:
                continue
            except OSError:  # unreadable, or nested too deep to name
                return True
        return False

    def empty(self) -> None:
        if os.listdir(self.path):  # noqa: PTH208
            # Unlike shutil.rmtree, these cope with any depth.
            subprocess.run(["chmod", "-R", "u+rwx", self.path], check=True)
            subprocess.run(["find", self.path, "-mindepth", "1", "-delete"], check=True)

    def remove(self) -> None:
        self.empty()
        os.rmdir(self.path)  # noqa: PTH106

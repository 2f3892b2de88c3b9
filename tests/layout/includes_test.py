"""Holds the folders to their order in docs/architecture.md."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOPS = ("app", "core", "kernels", "library", "ui")


def folder_of(path, order):
    """A nested folder that has a row of its own is not part of the one around it."""
    return max((folder for folder in order if path.startswith(folder + "/")), key=len, default=None)


def faults(order, files):
    """Each include of a folder that does not come earlier. Without one, there is no circle."""
    for path, text in files.items():
        own = folder_of(path, order)
        if own not in order:
            yield f"{path}'s folder is missing from the table"
            continue
        for included in re.findall(r'^#include "([^"]+)"', text, re.MULTILINE):
            if included.startswith(TOPS) and folder_of(included, order) not in order[:order.index(own) + 1]:
                yield f"{path} includes {included}"


class Includes(unittest.TestCase):
    def test_no_folder_includes_one_above_it(self):
        table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
        order = re.findall(rf"^\| `((?:{'|'.join(TOPS)})[\w/]*)` \|", table, re.MULTILINE)
        files = {str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
                 for top in TOPS for path in (ROOT / top).rglob("*.[ch]pp")}
        self.assertEqual(list(faults(order, files)), [])
        self.assertEqual(sorted(order), sorted({folder_of(path, order) for path in files}))

    def test_no_wrapper_of_the_layer_includes_another(self):
        for wrapper in ("capture", "common", "fixes", "recorder"):
            texts = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "core/trace/layer" / wrapper).rglob("*.[ch]pp"))
            self.assertEqual(set(re.findall(r'#include "core/trace/layer/(\w+)/', texts)), {wrapper, "common"})

    def test_a_fault_is_found(self):
        files = {"core/low/a.cpp": '#include "core/high/b.hpp"\n',
                 "core/high/b.hpp": '#include "core/low/a.hpp"\n'}
        self.assertEqual(list(faults(["core/low", "core/high"], files)),
                         ["core/low/a.cpp includes core/high/b.hpp"])


if __name__ == "__main__":
    unittest.main()

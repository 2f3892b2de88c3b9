"""Reads planted.cl, for the tests and for scripts/figures."""

import re
from dataclasses import dataclass, field
from pathlib import Path

SOURCE = Path(__file__).with_name("planted.cl")


@dataclass
class Planted:
    name: str
    options: dict[str, str]
    causes: set[tuple[str, int]] = field(default_factory=set)

    def words(self, folder: Path) -> list[str]:
        """For `clferry kernel`. Only a description can give a range, so one is written into the folder."""
        options = dict(self.options)
        launch = f"range = {options.pop('--range')}" if "--range" in options else 'range = ["width", "height"]'
        description = folder / f"{self.name}.toml"
        description.write_text(f'format = 1\nsource = "{SOURCE}"\nbaseline = "{options["--local"]}"\n'
                               f'[[launch]]\nkernel = "{self.name}"\n{launch}\n')
        return [str(description), "--fixed-size", *(word for pair in options.items() for word in pair)]


def planted_kernels() -> list[Planted]:
    kernels: list[Planted] = []
    lines = SOURCE.read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines, 1):
        if head := re.match(r"kernel void (\w+)", line):
            words = lines[number - 2].split()[1:]
            kernels.append(Planted(head[1], dict(zip(words[::2], words[1::2]))))
        if cause := re.search(r"\S  // ([a-z-]+)$", line):
            kernels[-1].causes.add((cause[1], number))
    return kernels

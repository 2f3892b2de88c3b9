"""Reads the manual: the README, the pages in docs/ and the manual page."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

FENCE = re.compile(r"^(<!-- not run: .+ -->\n+)? *```(\w*)\n((?s:.*?))^ *```$", re.MULTILINE)
# The program as a command: by any path, and after any variables.
CALL = re.compile(r"""(^|[|;&] *)((?:\w+=(?:'[^']*'|"[^"]*"|\S)* +)*)(?:[^\s=]*/)?clferry(?=\s|$)""")


@dataclass
class Block:
    language: str
    text: str
    runs: bool = True

    def lines(self):
        """A shell block's commands, each on one line and without its prompt."""
        if self.language not in ("", "sh", "bash", "console"):
            return []
        lines = [line.strip() for line in self.text.replace("\\\n", " ").splitlines()]
        if any(line.startswith("$ ") for line in lines):
            return [line[2:] for line in lines if line.startswith("$ ")]
        return lines


@dataclass
class Page:
    path: Path
    prose: str  # Markdown, without the blocks.
    blocks: list

    @property
    def name(self):
        return os.path.relpath(self.path, ROOT)

    def spans(self):
        return [" ".join(span.replace("\\|", "|").split())
                for span in re.findall(r"`([^`]+)`", self.prose)]

    def code(self):
        return self.spans() + [line for block in self.blocks for line in block.lines()]

    def links(self):
        return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]+`", "", self.prose))

    def anchors(self):
        """As GitHub makes them."""
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
                for title in re.findall(r"^#+ (.+)", self.prose, re.MULTILINE)}

    def sections(self):
        """The text under each second-level heading, by its first word, and under "" the rest."""
        parts = re.split(r"^## (\S+)", self.prose, flags=re.MULTILINE)
        return {"": parts[0], **dict(zip(parts[1::2], parts[2::2]))}


def markdown(path):
    text = path.read_text(encoding="utf-8")
    blocks = [Block(language, body, not excuse) for excuse, language, body in FENCE.findall(text)]
    return Page(path, FENCE.sub("", text), blocks)


def roff(path):
    text = re.sub(r"\\f[BIR]", "", path.read_text(encoding="utf-8"))
    text = text.replace("\\-", "-").replace("\\(aq", "'")
    example = re.compile(r"^\.EX\n(.*?)^\.EE$", re.MULTILINE | re.DOTALL)
    # The examples of --help name files that only their reader has.
    from_help = re.compile(r"^\.nf\n(.*?)^\.fi$", re.MULTILINE | re.DOTALL)
    prose = from_help.sub("", example.sub("", text)).replace("\n.SS ", "\n## ")
    prose = prose.replace("\n.SH ENVIRONMENT", "\n## Environment")  # It ends the last command.
    return Page(path, prose, [Block("sh", body, pattern is example)
                              for pattern in (example, from_help) for body in pattern.findall(text)])


COMMANDS = markdown(ROOT / "docs/commands.md")
MANUAL_PAGE = roff(Path(os.environ["CLFERRY_BUILD"]) / "clferry.1")
README = markdown(ROOT / "README.md")
PAGES = [README, *map(markdown, sorted(ROOT.glob("docs/*.md"))), MANUAL_PAGE]

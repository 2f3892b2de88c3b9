"""Holds the manual against the program and the tree. docs/checks.md has the rules."""

import fnmatch
import functools
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from pages import CALL, COMMANDS, MANUAL_PAGE, PAGES, README, ROOT

PROGRAM = os.environ["CLFERRY_PROGRAM"]
OPTION = re.compile(r"(?<![\w-])(--[a-z][a-z-]*|-[a-z])(?![\w-])")
SYNOPSIS = re.compile(r" \[(--|[A-Z])")
FILE = re.compile(r".+\.(cpp|csv|html|json|jsonl|png|raw|svg|tif|toml)")
SOURCE = re.compile(r"(?<![\w./-])(?:\.ci|app|cmake|core|docs|examples|include|kernels|library"
                    r"|packaging|resources|scripts|tests|ui)/[\w./*-]*")


def output_of(*words):
    return subprocess.run(words, capture_output=True, encoding="utf-8", check=True).stdout


@functools.cache
def options_by_command():
    """From --help. The program's own options are under "", and only those have --help."""
    def listed(heading, text):
        return re.search(rf"^{heading}:\n((?: .*\n)+)", text, re.MULTILINE)[1]

    def options(*command):
        rows = listed("Options", output_of(PROGRAM, *command, "--help"))
        return set(OPTION.findall(" ".join(re.findall(r"^  (-\S+)", rows, re.MULTILINE))))

    commands = re.findall(r"^  (\w+)", listed("Subcommands", output_of(PROGRAM, "--help")),
                          re.MULTILINE)
    return {"": options(), **{each: options(each) - {"-h", "--help"} for each in commands}}


class Check(unittest.TestCase):
    def expect(self, holds, page, problem):
        """Goes on after a failure, so that one run lists them all."""
        with self.subTest(page.name):
            if not holds:
                self.fail(problem)

    def found(self, what, find):
        """Each page with each thing that `find` gives for it. There must be some."""
        pairs = [(page, each) for page in PAGES for each in find(page)]
        self.assertTrue(pairs, f"found no {what} in the manual")
        return pairs


class Commands(Check):
    def test_each_page_runs_from_top_to_bottom(self):
        for page in PAGES:
            with tempfile.TemporaryDirectory(prefix="clferry-docs-") as scratch:
                count = self.run_page(page, Path(scratch))
            self.expect(count > 0 or page not in (README, COMMANDS, MANUAL_PAGE), page,
                        "found no command to run")

    def run_page(self, page, scratch):
        environment = self.furnish(scratch)
        count = 0
        for block in filter(lambda each: each.runs, page.blocks):
            if block.language == "toml" and (name := re.match(r"# (\S+\.toml)\n", block.text)):
                (scratch / "work" / name[1]).write_text(block.text, encoding="utf-8")
            for line in filter(CALL.search, block.lines()):
                if SYNOPSIS.search(line):
                    continue
                self.run_line(page, line, scratch / "work", environment)
                count += 1
        return count

    @staticmethod
    def furnish(scratch):
        for folder in ("bin", "empty", "home", "work"):
            (scratch / folder).mkdir()
        (scratch / "work/build").symlink_to(os.environ["CLFERRY_BUILD"])
        small = shlex.join([sys.executable, "-IS", str(ROOT / "tests/docs/small_clferry.py")])
        (scratch / "bin/clferry").write_text(f'#!/bin/sh\nexec {small} "$@"\n', encoding="utf-8")
        (scratch / "bin/clferry").chmod(0o755)
        return {**os.environ, "PATH": f"{scratch / 'bin'}:{os.environ['PATH']}",
                "CLFERRY_EMPTY_FOLDER": str(scratch / "empty"),
                **dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(scratch / "home"))}

    def run_line(self, page, line, folder, environment):
        stated = re.search(r"# exits with (\d+)$", line)
        done = subprocess.run(["bash", "-o", "pipefail", "-c", CALL.sub(r"\1\2clferry", line)],
                              cwd=folder, env=environment, stdin=subprocess.DEVNULL,
                              capture_output=True, encoding="utf-8", check=False)
        self.expect(done.returncode == (int(stated[1]) if stated else 0), page,
                    f"{line}\nexits with {done.returncode}\n{done.stdout}{done.stderr}")
        for name in filter(FILE.fullmatch, shlex.split(line, comments=True)):
            sizes = [path.stat().st_size for path in folder.glob(name)]
            self.expect(sizes and all(sizes), page, f"{line}\nleaves {name} missing or empty")


class Options(Check):
    def test_each_command_that_is_shown_exists_and_takes_its_options(self):
        known = options_by_command()
        for page, line in self.found("command", lambda page: filter(CALL.search, page.code())):
            rest = re.split(r" [|#>;&]", line[CALL.search(line).end():])[0]
            command = re.match(r" *([a-z][a-z-]*(?= |$))?", rest)[1] or ""
            self.expect(command in known, page, f"{line}: there is no command '{command}'")
            for option in set(OPTION.findall(rest)) - {"-h", "--help"}:
                self.expect(option in known.get(command, ()), page, f"{line}: there is no {option}")

    def test_each_option_that_is_shown_alone_exists(self):
        known = set().union(*options_by_command().values())
        for page, span in self.found("option", lambda page: filter(OPTION.match, page.spans())):
            for option in OPTION.findall(span):
                self.expect(option in known, page, f"no command has {option}")

    def test_both_references_give_each_command_exactly_its_options(self):
        for page in (COMMANDS, MANUAL_PAGE):
            sections = page.sections()
            for command in filter(str.islower, sections):
                self.expect(command in options_by_command(), page, f"there is no '{command}'")
            for command, options in options_by_command().items():
                self.expect(command in sections, page, f"'{command}' has no section")
                shown = set(OPTION.findall(sections.get(command, "")))
                self.expect(shown == options, page, f"'{command}' lacks {sorted(options - shown)}, "
                            f"and should not have {sorted(shown - options)}")


class References(Check):
    def test_links_lead_somewhere(self):
        anchors = {page.path: page.anchors() for page in PAGES}
        for page, link in self.found("link", lambda page: page.links()):
            if re.match(r"\w+:", link):
                continue
            file, _, anchor = link.partition("#")
            target = (page.path.parent / file).resolve() if file else page.path
            self.expect(target.exists() and (not anchor or anchor in anchors.get(target, ())),
                        page, f"the link to {link} is dead")

    def test_the_readme_leads_to_every_page(self):
        for page in PAGES:
            self.expect(page in (README, MANUAL_PAGE) or page.name in README.links(), page,
                        "the README has no link to this page")

    def test_source_paths_exist(self):
        def paths(page):
            included = [line for block in page.blocks for line in block.text.splitlines()
                        if line.startswith("#include")]
            return SOURCE.findall("\n".join(page.code() + included))

        for page, path in self.found("path", paths):
            self.expect(any(ROOT.glob(path.rstrip("/"))), page, f"there is no {path}")

    def test_the_examples_of_extending_are_the_tested_ones(self):
        page = next(each for each in PAGES if each.name == "docs/adding-a-benchmark.md")
        setting, workload = (block.text for block in page.blocks[-2:])
        self.assertIn(setting, (ROOT / "tests/extension/weight.hpp").read_text(encoding="utf-8"))
        self.assertIn((ROOT / "tests/extension/blend.cpp").read_text(encoding="utf-8"), workload)

    def test_benchmark_keys_exist(self):
        keys = [line.split()[0] for line in output_of(PROGRAM, "list").splitlines()]
        keys += ["transpose/clblast", "transpose/clblast-tuned"]  # Only some builds have these.
        key = re.compile(rf"(?:{'|'.join({each.split('/')[0] for each in keys})})/[\w*-]+")
        for page, span in self.found("key", lambda page: filter(key.fullmatch, page.spans())):
            self.expect(fnmatch.filter(keys, span), page, f"there is no benchmark {span}")

    def test_tests_exist(self):
        sources = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/**/*.cpp"))
        names = [".".join(pair) for pair in re.findall(r"TEST\w*\(\s*(\w+),\s*(\w+)", sources)]
        test = re.compile(r"[A-Z]\w+\.[A-Z]\w+")
        for page, span in self.found("test", lambda page: filter(test.fullmatch, page.spans())):
            self.expect(any(span in name for name in names), page, f"there is no test {span}")

    def test_parts_of_the_figures_exist(self):
        usage = output_of(sys.executable, ROOT / "scripts/figures", "--help")
        parts = re.search(r"\{(.+?)\}", usage)[1].split(",")
        named = re.compile(r"scripts/figures((?: [a-z][\w-]*)+)")
        for page, words in self.found("part", lambda page: named.findall("\n".join(page.code()))):
            for part in words.split():
                self.expect(part in parts, page, f"scripts/figures has no part {part}")


if __name__ == "__main__":
    unittest.main()

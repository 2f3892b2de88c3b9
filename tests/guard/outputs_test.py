"""An output replaces no input, no file of another kind, and nothing if it is empty."""

import os
import random
import resource
import signal
import subprocess
import unittest
from xml.etree import ElementTree

from tracing import CLFERRY, FIXTURES, TRACED
from workplace import QUICK, TUNE, Workplace

INPUT = "it is an input"
ADVISE = "advise --size 16 --direction down --allocation given --object reused --frames same".split()


class Inputs(Workplace):
    def setUp(self):
        super().setUp()
        self.write("mine.toml", self.clferry("lesson", "your-transpose", "--source").stdout)
        self.clferry("kernel", "--starter", "transpose")

    def test_a_file_that_is_read_without_being_named_is_an_input(self):
        self.refused(INPUT, "transpose", "ct.mhd", "ct.raw")
        self.refused(INPUT, *TUNE, "--size", "16", "--arg", "tab=gains.raw", "--result", "gains.raw")
        self.refused(INPUT, "advise", "--kernel", "scale.cl", "--code", "parts/inner.h")
        self.refused("cannot write", "run", "--input", "series", "--csv", "series/IM1")
        self.refused(INPUT, "lesson", "mine.toml", "--html", "transpose.cl")

    def test_a_file_that_only_lies_beside_a_series_is_none(self):
        for _ in range(2):
            self.clferry("transpose", "series", "series/turned.npy")

    def spelling(self, choose, name, alias):
        """Another way to the same file. An alias has the output's own ending, so its kind is no help."""
        way = choose.choice(["link", "link to link", "hard link", "folder link", "detour", "absolute"])
        if way == "folder link":
            (self.folder / f"{alias}.d").symlink_to(".")
            return f"{alias}.d/{name}"
        if way in ("detour", "absolute"):
            return f"./parts/..//{name}" if way == "detour" else self.folder / name
        if way == "hard link":
            (self.folder / alias).hardlink_to(self.folder / name)
        elif way == "link":
            (self.folder / alias).symlink_to(name)
        else:
            (self.folder / "parts" / alias).symlink_to(f"../{name}")
            (self.folder / alias).symlink_to(f"parts/{alias}")
        return alias

    def test_no_command_changes_a_file_that_it_read(self):
        slices = ["z0.raw", "z1.raw"]
        images = {"ct.mhd": ["ct.raw"], "ct.nhdr": ["ct.raw"], "list.mhd": slices, "pattern.mhd": slices,
                  "list.nhdr": slices, "pattern.nhdr": slices, "pair.hdr": ["pair.img"], "flat.npy": ["flat.npy"],
                  "series": ["series/IM0", "series/IM1"]}
        sources = ["scale.cl", "parts/outer.h", "parts/inner.h", "gains.raw"]
        saving = [("-o", "jsonl"), ("--csv", "csv")]
        commands = [
            *((["transpose", image], files, [("--", "raw")]) for image, files in images.items()),
            *((["run", "copy/enqueue", *QUICK, "--input", image], files, saving) for image, files in images.items()),
            ([*TUNE, "--size", "16", "--arg", "tab=gains.raw"], sources, [*saving, ("--result", "raw")]),
            ([*TUNE, "--input", "flat.npy", "--arg", "tab=1", "--expect", "z0.raw"], ["z0.raw"], [("--result", "raw")]),
            (["lesson", "mine.toml"], ["mine.toml", "transpose.toml", "transpose.cl"], [("--html", "html"), saving[0]]),
            (["export", "a.jsonl"], ["a.jsonl"], [("--csv", "csv"), ("--samples-csv", "csv"), ("--html", "html")]),
            (["compare", "a.jsonl", "a.jsonl"], ["a.jsonl"], [("--csv", "csv")]),
            (["trace", "--open", "b.cltrace"], ["b.cltrace"],
             [("--json", "json"), ("--chrome", "json"), ("--markdown", "md")])]
        choose = random.Random(1974)
        for number, (words, files, outputs) in enumerate(commands * 2):
            option, ending = choose.choice(outputs)
            target = self.spelling(choose, choose.choice(files), f"alias{number}.{ending}")
            with self.subTest(words=words, target=target):
                self.refused("cannot write", *words, *([] if option == "--" else [option]), target)

    def test_the_words_of_a_traced_program_are_inputs(self):
        self.write("settings.json", "{}")
        for word in "settings.json", "--settings=./settings.json":
            self.refused(INPUT, "trace", "--json", "settings.json", "--", "true", word)

    def test_two_outputs_cannot_meet_behind_a_link(self):
        (self.folder / "link.csv").symlink_to("new.csv")
        self.refused("names it twice", "export", "a.jsonl", "--csv", "new.csv", "--short-csv", "link.csv")


class Kinds(Workplace):
    def test_an_output_replaces_no_file_of_another_kind(self):
        self.write("other.cl", "kernel void other() {}\n")
        self.write("data.jsonl", '{"text": "one line of a data set"}\n')
        self.write("run.csv", self.read("a.jsonl"))
        self.write("wide.csv", self.read("a.jsonl").decode().encode("utf-16"))
        self.write("slice.raw", self.read("series/IM0"))
        (self.folder / "link.csv").symlink_to("pipeline.py")
        self.refused("clferry did not write it", "advise", "--code", "pipeline.py")
        self.refused("a file of yours with a CSV table", *TUNE, "--csv", "other.cl")
        self.refused("a saved run with a trace", "trace", "-o", "a.jsonl", "--", "true")
        self.refused("a trace with an HTML page", "export", "a.jsonl", "--html", "b.cltrace")
        self.refused("a trace with a saved run", "run", "-o", "b.cltrace")
        self.refused("a file of yours with a saved run", "run", "-o", "data.jsonl")
        self.refused("a file of yours with a JSON file", "trace", "--open", "b.cltrace", "--json", "data.jsonl")
        self.refused("a DICOM file with raw data", "phantom", "--size", "8", "-o", "slice.raw")
        for name in "run.csv", "wide.csv", "link.csv", "ct.mhd":
            self.refused("with a CSV table", "run", "--csv", name)

    def test_it_replaces_its_own_kind_under_any_name_and_an_empty_file(self):
        exports = [word for option in ("csv", "short-csv", "samples-csv", "chart-csv", "html", "svg", "png")
                   for word in (f"--{option}", f"run-{option}")]
        answers = [word for option in ("csv", "json", "chrome", "html") for word in (f"--{option}", f"trace-{option}")]
        self.write("run-csv", "")
        for run, trace in ("format-1", "trace-1"), ("format-2", "trace-1-pinned"):
            before = self.everything()
            self.clferry("export", FIXTURES / f"{run}.jsonl", *exports)
            self.clferry("trace", "--open", FIXTURES / f"{trace}.cltrace", *answers)
            for name in exports[1::2] + answers[1::2]:
                self.assertNotEqual(self.read(name), before.get(self.folder / name), name)

    def test_code_is_replaced_until_somebody_changes_it(self):
        self.clferry(*ADVISE, "--code", "route.py")
        first = self.read("route.py")
        compile(first, "route.py", "exec")
        self.clferry(*ADVISE, "--pixel", "u8", "--code", "route.py")
        self.assertNotEqual(self.read("route.py"), first)
        for changed in first + b"# mine\n", b"# mine\n" + first, first.replace(b"import", b"Import", 1):
            self.write("route.py", changed)
            self.refused("has been changed", *ADVISE, "--code", "route.py")

    def test_an_empty_result_replaces_nothing(self):
        self.write("empty.jsonl", self.read("a.jsonl").splitlines(keepends=True)[0])
        self.clferry("export", "a.jsonl", "--csv", "good.csv", "--html", "good.html")
        before = self.everything()
        for words in (["export", "empty.jsonl", "--csv", "good.csv", "--html", "good.html"],
                      ["compare", "a.jsonl", "empty.jsonl", "--csv", "good.csv"],
                      ["trace", "--csv", "good.csv", "--html", "good.html", "--", "true"]):
            self.assertIn("'good.csv' is left as it was", self.clferry(*words).said)
            self.assertEqual(self.everything(), before)
        self.clferry("trace", "--csv", "good.csv", "--", TRACED, "no-such-program", 1, status=1)
        self.assertEqual(self.everything(), before)


class Mishaps(Workplace):
    def test_an_export_that_a_signal_ends_in_mid_file_leaves_nothing_behind(self):
        def die_after_a_kilobyte():
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))

        self.write("old.csv", "older")
        before = self.everything()
        done = subprocess.run([CLFERRY, "export", "a.jsonl", "--samples-csv", "old.csv"], cwd=self.folder,
                              preexec_fn=die_after_a_kilobyte, check=False)
        self.assertEqual(done.returncode, -signal.SIGXFSZ)
        self.assertEqual(self.everything(), before)

    def test_a_folder_whose_name_is_not_utf8_is_named_as_the_cause(self):
        outer = self.folder
        self.folder = outer / os.fsdecode(b"M\xfcller")
        self.folder.mkdir()
        for words in (["phantom", "--size", "8", "-o", "p.png"], ["run", "-o", "r.jsonl"],
                      ["export", "../a.jsonl", "--csv", "a.csv"], ["trace", "-o", "t.cltrace", "--", "true"]):
            self.refused("ller', is not UTF-8; rename the folder", *words)
        self.clferry("transpose", "../ct.mhd", outer / "turned.npy")

    def test_control_characters_reach_no_export_and_no_terminal(self):
        self.write("a\x1b[2J\x07b.npy", self.read("flat.npy"))
        self.write("loud.cl", 'kernel void loud(global const float* in, global float* out) {\n'
                   '  if (get_global_id(0) + get_global_id(1) == 0) printf("shout\\x1b[2J\\n");\n'
                   '  out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = 1;\n}\n')
        done = self.clferry("kernel", "loud.cl", "--local", "driver", *QUICK, "--input", "a\x1b[2J\x07b.npy",
                            "-o", "r\x1b[1m.jsonl")
        self.assertIn("shout [2J", done.stderr)
        self.write("old.jsonl", self.read("a.jsonl").replace(b'"imageName":""', rb'"imageName":"\u001b[2J\u009b"'))
        runs = "r\x1b[1m.jsonl", "old.jsonl"
        tables = self.clferry("export", *runs).stdout
        self.clferry("export", *runs, "--csv", "r.csv", "--html", "r.html", "--svg", "r.svg")
        self.assertIn("a [2J b.npy", self.read("r.csv").decode())
        ElementTree.fromstring(self.read("r.svg"))
        for text in done.stdout, done.stderr, tables, *(self.read(f"r.{each}").decode() for each in ("csv", "html")):
            self.assertNotRegex(text, "[\x07\x1b\x9b]")


if __name__ == "__main__":
    unittest.main()

"""What `trace` owes the program, what it exports, and what it refuses."""

import csv
import io
import json
import random
import subprocess
import unittest

from tracing import CLFERRY, FIXTURES, TRACED, Case, launches, rules, totals


class TheProgram(Case):
    def test_it_keeps_its_streams_its_words_and_its_status(self):
        words = ["[a,b]", "", "--", "-o", "--help", "$(x) y", b"caf\xe9"]
        script = 'cat; printf "<%s>" "$@"; exit 7'
        for command in ("trace", "boost"):
            done = self.clferry(command, "--", "sh", "-c", script, "sh", *words, typed="in", status=7)
            self.assertEqual(done.stdout, "in<[a,b]><><--><-o><--help><$(x) y><caf\udce9>")

    def test_its_environment_gains_only_what_the_layer_needs(self):
        def variables(*words):
            return set(self.run_words(*words, "env", "-0").stdout.split("\0"))

        changed = variables(CLFERRY, "trace", "--html", "page.html", "--") ^ variables()
        self.assertEqual({each.split("=")[0] for each in changed}, {"OPENCL_LAYERS", "CLFERRY_LAYERS", "CLFERRY_TRACE"})

    def test_an_empty_trace_says_why_and_shows_no_figures(self):
        answer = self.trace("--", "true")
        self.assertIn("no OpenCL call", answer["why_empty"])
        self.assertIsNone(answer["split_ms"])
        self.assertIn("The trace is empty", answer["done"].said)

    def test_one_that_cannot_start_costs_no_older_trace(self):
        older = (FIXTURES / "trace-1.cltrace").read_bytes()
        (self.folder / "old.cltrace").write_bytes(older)
        (self.folder / "text").write_text("words")
        for program, cause in (("missing", "no such program"), ("./missing", "no such file"), ("text", "write './text'"),
                               ("./text", "make it executable"), ("/", "it is a folder")):
            self.assertIn(cause, self.clferry("trace", "-o", "old.cltrace", "--", program, status=2).said)
        self.assertEqual((self.folder / "old.cltrace").read_bytes(), older)

    def test_one_that_gives_no_device_any_work_costs_no_older_trace(self):
        self.clferry("trace", "-o", "good.cltrace", "--", TRACED, "launches", 3)
        for program, status in ((["false"], 1), (["true"], 0), ([TRACED, "no-such-program", 1], 1)):
            self.assertIn("stays as it was", self.clferry("trace", "-o", "good.cltrace", "--", *program, status=status).said)
            self.assertEqual(launches(self.trace("--open", "good.cltrace")), {"work": 3})
        self.clferry("trace", "-o", "good.cltrace", "--", TRACED, "killed", 4, status=137)
        self.assertEqual(launches(self.trace("--open", "good.cltrace")), {"work": 4})
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["answer.json", "good.cltrace"])

    def test_a_bad_command_line_is_refused_before_it_runs(self):
        (self.folder / "mine.sh").write_text("touch ran")
        program = ["--", "sh", "mine.sh"]
        for words, cause in (([], "name either a program"), (["sh", "mine.sh"], "two dashes"), (["--jsn", *program], "no option"),
                             (["--try", "pinned", *program], "staged"), (["--open", "a", *program], "name either"),
                             (["-o", "mine.sh", *program], "it is an input"), (["--csv", "no/a.csv", *program], "cannot write"),
                             (["--baseline", "mine.sh", *program], "cannot read")):
            self.assertIn(cause, self.clferry("trace", *words, status=2).said)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["mine.sh"])


class Files(Case):
    def test_a_saved_trace_gives_the_same_answer_and_compares_with_another(self):
        first = self.trace("-o", "a.cltrace", "--", "sh", "-c", '"$0" launches 9 # <b>=', TRACED)
        again = self.trace("--open", "a.cltrace", "--html", "a.html")
        self.assertEqual({**first, "done": None}, {**again, "done": None})
        page = (self.folder / "a.html").read_text()
        self.assertIn("&lt;b&gt;", page)
        self.assertEqual(page.count("data:image/png"), 2)

        later = self.trace("--baseline", "a.cltrace", "--csv", "-", "--", TRACED, "launches", 4)
        self.assertEqual(later["baseline"]["wall_ms"], first["wall_ms"])
        rows = csv.DictReader(io.StringIO(later["done"].stdout))
        kernel = next(row for row in rows if row["kind"] == "kernel")
        self.assertEqual((kernel["name"], kernel["count"]), ("work", "4"))
        self.assertAlmostEqual(float(kernel["baseline_ms"]) / first["kernels"][0]["device_ms"], 1, places=3)

    def test_markdown_names_the_device_and_its_driver_but_no_home_folder(self):
        device = json.loads(self.clferry("devices", "--json").stdout)["devices"][0]
        answer = self.trace("--markdown", "-", "--", "env", "SCANS=/home/someone/scans", TRACED, "launches", 9)
        page = answer["done"].stdout.replace("\\", "")
        for words in (device["name"], device["driverVersion"], "SCANS=~/scans", "| work |"):
            self.assertIn(words, page)
        self.assertNotIn("someone", page)

    def test_format_1_opens_whole(self):
        answer = self.trace("--open", FIXTURES / "trace-1.cltrace")
        self.assertEqual(launches(answer), {"work": 200})
        self.assertEqual(totals(answer)["clEnqueueWriteBuffer"], (200, 200 << 24))
        self.assertIn("pageable-transfer", rules(answer))
        self.assertTrue(all(each["gb_per_s"] < each["limit_gb_per_s"] for each in answer["transfers"]))
        self.assertRegex(answer["findings"][0]["site"], r"rule_programs\.cpp:\d+")
        self.assertEqual(answer["try_staged"]["runs"], 6)

    def test_a_newer_format_is_named(self):
        whole = (FIXTURES / "trace-1.cltrace").read_bytes()
        (self.folder / "new").write_bytes(whole[:8] + b"\x63" + whole[9:])
        self.assertIn("newer clferry", self.clferry("trace", "--open", "new", status=2).said)

    def test_damage_gives_an_answer_or_a_message(self):
        files = [(FIXTURES / f"trace-{number}.cltrace").read_bytes() for number in (1, 2)]
        places = [[place for place, byte in enumerate(whole) if byte != 0] for whole in files]
        chance = random.Random(1974)
        for turn in range(60):
            whole, filled = files[turn % 3 != 0], places[turn % 3 != 0]
            damaged = bytearray(whole[:chance.choice(filled)] if turn % 4 == 0 else whole)
            for place in chance.sample(filled, 30):
                if place < len(damaged):
                    damaged[min(place + chance.randrange(4), len(damaged) - 1)] = chance.randrange(256)
            (self.folder / "damaged").write_bytes(damaged)
            words = [CLFERRY, "trace", "--open", "damaged", "--json", "a", "--chrome", "b"]
            done = subprocess.run(words, cwd=self.folder, capture_output=True, timeout=60, check=False)
            self.assertIn(done.returncode, (0, 2), (turn, done.stderr))


if __name__ == "__main__":
    unittest.main()

"""The fixes `pool`, `builds` and `tuned`, and `clferry tune`."""

import json
import unittest

from tracing import FIXTURES, TRACED, Case


class Boosting(Case):
    def boost(self, *words, **how):
        """The process, with the calls of each fix under `calls`."""
        done = self.clferry("boost", "--json", "work.json", *words, **how)
        done.calls = {fix["name"]: fix["calls"] for fix in json.loads((self.folder / "work.json").read_text())["fixes"]}
        return done

    def as_plain(self, options, *program):
        done = self.boost(*options, "--", TRACED, *program)
        self.assertEqual(done.stdout, self.run_words(TRACED, *program).stdout)
        return done


class PoolAndBuilds(Boosting):
    def test_a_reused_object_is_zeroed_whatever_its_first_use(self):
        done = self.boost("--force", "--only", "pool", "--", TRACED, "counts-on-zeroes", 1)
        self.assertEqual(list(done.calls), ["pool"])
        self.assertGreaterEqual(done.calls["pool"], 8)

    def test_an_object_that_cannot_be_zeroed_gives_an_error_and_not_its_old_bytes(self):
        done = self.boost("--force", "--only", "pool", "--", TRACED, "reads-new-objects", 1,
                          OPENCL_LAYERS=str(TRACED.with_name("libfailing-fills.so")))
        self.assertEqual(done.stdout.split(), ["-5", "-5"])  # CL_OUT_OF_RESOURCES

    def test_flags_pointers_and_destructors_keep_their_meaning(self):
        self.assertEqual(self.as_plain(["--force"], "keeps-meanings", 1).calls["pool"], 3)

    def test_a_program_that_waits_only_for_events_gets_its_buffers_back(self):
        self.assertGreater(self.as_plain(["--force"], "waits-for-events", 400).calls["pool"], 300)

    def test_sizes_that_never_repeat_are_not_reused(self):
        done = self.boost("--", TRACED, "sizes-never-repeat", 20)
        self.assertEqual(done.calls, {"staged": 0, "pool": 0, "builds": 0})
        self.assertIn("no fix gains here", done.said)

    def test_a_build_is_reused_only_with_the_same_headers_and_options(self):
        self.assertEqual(self.as_plain(["--force"], "builds-again", 12).calls["builds"], 4)

    def test_each_fix_is_tried_alone_and_then_all_together(self):
        script = 'echo "[$CLFERRY_FIXES]"; "$0" keeps-meanings 1 >/dev/null'
        answer = self.trace("--try", "pool,builds", "--force", "--", "sh", "-c", script, TRACED)
        self.assertIn("will run 13 times", answer["done"].stderr.splitlines()[0])
        self.assertEqual(answer["done"].stdout.split()[1:7],
                         ["[]", "[pool]", "[builds]", "[pool,builds]", "[pool,builds]", "[builds]"])
        self.assertEqual([[(fix["name"], fix["calls"]) for fix in each["fixes"]] for each in answer["tries"]],
                         [[("pool", 3)], [("builds", 0)], [("pool", 3), ("builds", 0)]])
        self.assertTrue(all(each["ci_low"] <= each["gain"] <= each["ci_high"] for each in answer["tries"]))

    def test_a_finding_names_a_fix_only_if_that_would_act(self):
        # The second builds as OpenCL C 2.0.
        for program, fix in (("builds-again", "builds"), ("build-in-loop", None)):
            findings = self.trace("--", TRACED, program, 12)["findings"]
            [found] = [each for each in findings if each["rule"] == "build-in-loop"]
            self.assertEqual((found["fix"], "--try builds" in found["text"]), (fix, bool(fix)))
            self.assertEqual(self.boost("--", TRACED, program, 12).calls["builds"] > 0, bool(fix))

    def test_a_wrong_fix_is_refused_before_the_program_runs(self):
        for words, cause in ((["--only", "pol"], "staged, pool, builds, tuned or all"),
                             (["--only", "tuned"], "--tuned FILE")):
            self.assertIn(cause, self.clferry("boost", *words, "--", "touch", "ran", status=2).said)
        self.assertFalse((self.folder / "ran").exists())


class Tuning(Boosting):
    def tune(self, kernel):
        done = self.clferry("tune", "--json", "tuning.json", "--", TRACED, kernel, 4096)
        self.assertIn("up to 9 times", done.stderr.splitlines()[0])
        [launch] = json.loads((self.folder / "tuning.json").read_text())["launches"]
        self.assertEqual((self.folder / "clferry-tuned.toml").exists(), launch["kept"])
        return done, launch

    def test_a_change_applies_only_to_the_launch_that_it_was_made_for(self):
        done, launch = self.tune("stride")
        self.assertIn("a work-item for", launch["change"])
        self.assertEqual((launch["kept"], launch["checked"]), (True, 4))
        self.assertEqual(done.stdout, self.run_words(TRACED, "stride", 4096).stdout * 9)
        tuned = ["--tuned", "clferry-tuned.toml"]
        self.assertEqual(self.as_plain(tuned, "stride", 4096).calls["tuned"], 4)
        self.assertNotIn("tuned", self.as_plain([], "stride", 4096).calls)
        for other in (("stride", 4000), ("stride", 4096, "with another option")):
            self.assertIn("no launch fitted", self.as_plain(tuned, *other).said)
        file = self.folder / "clferry-tuned.toml"
        file.write_text(file.read_text().replace('driver = "', 'driver = "older '))
        self.assertIn("with driver older", self.as_plain(tuned, "stride", 4096).said)
        self.assertIn("cannot write", self.clferry("tune", "--", TRACED, "stride", 4096, status=2).said)

    def test_the_loops_of_pyopencls_arrays_get_more_work_items(self):
        script = ("import numpy, pyopencl as cl, pyopencl.array\n"
                  "queue = cl.CommandQueue(cl.create_some_context(False))\n"
                  "ones = cl.array.to_device(queue, numpy.ones(1 << 22, 'f'))\n"
                  "print([(ones + ones).get().sum() for _ in range(2)])")
        self.clferry("tune", "--json", "tuning.json", "--", "/usr/bin/python3", "-c", script)
        [launch] = json.loads((self.folder / "tuning.json").read_text())["launches"]
        self.assertEqual((launch["kernel"], launch["checked"]), ("axpbyz", 2))
        self.assertIn("a work-item for", launch["change"])

    def test_a_change_that_is_right_only_at_the_first_launch_is_dropped(self):
        self.assertIn("other bits at 3 of its 4 launches", self.tune("sly")[1]["text"])

    def test_a_change_that_crashes_does_so_outside_the_program(self):
        done, launch = self.tune("wild")
        self.assertNotIn("a work-item for", launch["change"] or "")
        self.assertEqual(set(done.stdout.split()), set(self.run_words(TRACED, "wild", 4096).stdout.split()))

    def test_a_program_that_fails_or_launches_nothing_is_not_tuned(self):
        self.assertIn("failed by itself", self.clferry("tune", "--", "false", status=1).said)
        self.assertIn("launched no kernel", self.clferry("tune", "--", "true", status=1).said)

    def test_a_bad_file_is_named_with_its_line_and_the_program_runs_without_it(self):
        good = (FIXTURES / "tuned-1.toml").read_text()
        self.assertIn("no launch fitted", self.as_plain(["--tuned", FIXTURES / "tuned-1.toml"], "stride", 8).said)
        for wrong, cause in ((good.replace("format = 1", "format = 2"), "reads format 1"), ("[[launch]", "line 1"),
                             (good.replace("new_range = [", "new_range = [4, "), "write 1 number"),
                             (good.replace("group = [", "group = [-"), "whole number"),
                             (good.replace("= 0x", "= "), "write an assumption as")):
            (self.folder / "bad.toml").write_text(wrong)
            done = self.boost("--tuned", "bad.toml", "--", "echo", "ran")
            self.assertRegex(done.said, f"bad.toml.*{cause}.*runs without it")
            self.assertEqual(done.stdout, "ran\n")


if __name__ == "__main__":
    unittest.main()

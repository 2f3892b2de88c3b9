"""`clferry kernel --explain`: the causes at their lines, the what-ifs, and the time limit."""

import json
import os
import shutil
import unittest

from kernels import KernelCase
from planted import planted_kernels
from tracing import FIXTURES, FULL

SAMPLE = {"naive_transpose", "tiled_transpose", "box_of_seven", "global_histogram", "plain_literals", "few_items"}
# PoCL then compiles a kernel once, and not for each local size.
os.environ["POCL_WORK_GROUP_SPECIALIZATION"] = "0"


class WhyCase(KernelCase):
    def explain(self, *words, size="64x48", iterations=2, **how):
        done = self.clferry("kernel", *words, "--size", size, "--iterations", iterations, "--explain",
                            "--json", "why.json", **how)
        self.said = " ".join((done.stdout + done.stderr).split())
        return json.loads((self.folder / "why.json").read_text(encoding="utf-8"))

    def count(self, *words, **how):
        return self.explain(*words, "--no-rewrites", iterations=1, **how)


def places(causes):
    return {(each["cause"], each["line"]) for each in causes}


def fields(value, path=""):
    if isinstance(value, dict):
        return {path}.union(*(fields(each, f"{path}.{key}") for key, each in value.items()))
    return {path}.union(*(fields(each, path) for each in value)) if isinstance(value, list) else {path}


class Causes(WhyCase):
    def test_each_planted_cause_is_named_at_its_line_and_a_clean_kernel_has_none(self):
        answers = {}
        for planted in planted_kernels():
            if FULL or planted.name in SAMPLE:
                with self.subTest(planted.name):
                    answer = answers[planted.name] = self.count(*planted.words(self.folder), size="256")
                    self.assertIsNone(answer["not_counted"])
                    self.assertEqual(places(answer["causes"]), planted.causes)

        def costs(name):
            return {(each["space"], each["kind"]): (each["cost"], each["ideal"]) for each in answers[name]["accesses"]}
        self.assertEqual(costs("naive_transpose"), {("global", "load"): (4, 4), ("global", "store"): (32, 4)})
        self.assertEqual(costs("tiled_transpose")["local", "load"], (32, 1))
        self.assertEqual(answers["naive_transpose"]["causes"][0]["text"],
                         "Line 16 writes a column: 32 neighbours touch 32 pieces of memory where 4 would do.")
        self.assertEqual([[each["cause"] for each in answers[name]["cpu_causes"]]
                          for name in ("naive_transpose", "tiled_transpose", "few_items", "box_of_seven")],
                         [["long-stride"], ["needless-local-memory"], ["wasted-cache-lines"], []])

    def test_a_cause_in_a_header_is_found_where_the_driver_chooses_groups_for_a_prime_width(self):
        self.write("part.h", "__attribute__((noinline)) float settle(float value, int turns) {\n"
                             "  while (turns-- > 0) value = value * 0.5f + 1;\n  return value;\n}\n")
        self.write("k.cl", '#include "part.h"\nkernel void k(global const float* in, global float* out, int width) {\n'
                           "  const int x = get_global_id(0), at = get_global_id(1) * width + x;\n"
                           "  out[at] = settle(in[at], x % 32);\n}\n")
        answer = self.count("k.cl", "--local", "driver", "--fixed-size", size="263x64")
        self.assertEqual([(each["cause"], each["file"], each["line"]) for each in answer["causes"]],
                         [("divergence", "part.h", 2)])
        self.assertEqual(answer["simulated"][0]["local"], [32, 8])
        self.assertLess(self.said.index("On this CPU (simulated)"), self.said.index("On a GPU with groups of 32"))
        self.assertIn("That size is assumed", self.said)

    def test_local_memory_that_holds_sums_is_not_called_a_copy(self):
        self.write("k.cl", "kernel void k(global const float* in, global float* out) {\n  local float sums[64];\n"
                           "  const int at = get_global_id(0), own = get_local_id(0);\n"
                           "  sums[own] = in[at] + in[at + 1024] + in[at + 2048];\n  barrier(CLK_LOCAL_MEM_FENCE);\n"
                           "  out[at] = out[at + 1024] = out[at + 2048] = sums[63 - own];\n}\n")
        self.write("k.toml", 'format = 1\nsource = "k.cl"\n[[launch]]\nkernel = "k"\nrange = 1024\nlocal = 64\n')
        answer = self.count("k.toml", "--fixed-size")
        self.assertIsNone(answer["not_counted"])
        self.assertNotIn("needless-local-memory", [each["cause"] for each in answer["cpu_causes"]])

    def test_what_cannot_be_counted_keeps_its_results_and_says_why(self):
        self.body("#ifndef POCL_DEVICE_ADDRESS_BITS\n#error only here\n#endif\nout[at] = in[at];")
        (self.folder / "bin").mkdir()
        (self.folder / "bin/ld").symlink_to(shutil.which("ld"))
        for reason, variables in ("only here", {}), ("sudo apt install oclgrind", {"PATH": str(self.folder / "bin")}):
            answer = self.count("work.cl", "--local", "driver", "--fixed-size", **variables)
            self.assertEqual((answer["causes"], answer["configurations"][0]["status"]), ([], "ok"))
            self.assertEqual(self.said.count(reason), 1)
            self.assertIn(reason, answer["not_counted"])

    @unittest.skipUnless(FULL, "it waits for the limit")
    def test_a_kernel_that_takes_the_simulator_too_long_is_given_up(self):
        self.body("float value = in[at];\nfor (int i = 0; i < 200000; ++i) value = value * 0.5f + 1;\nout[at] = value;")
        self.assertIn("over 10 s", self.count("work.cl", "--local", "32x32", "--fixed-size", size="32")["not_counted"])


class WhatIfs(WhyCase):
    def test_each_rewrite_gives_the_same_result_and_the_winner_can_be_taken(self):
        """With `weight` a constant 0, the compiler drops the whole loop."""
        self.write("<b>.cl", "kernel void k(global const float* in, global float* out, int width, int weight) {\n"
                             "  const int x = get_global_id(1), y = get_global_id(0);\n  uint noise = x;\n"
                             "  for (int i = 0; i < 200; ++i) noise = noise % 1009 * noise + y;\n"
                             "  if (x > 60) { out[y * width + x] = 1; return; }\n"
                             "  out[y * width + x] = in[y * width + x] + x + 100 * y + noise % 7 * weight;\n}\n"
                             "kernel void other(global float* v) { v[get_global_id(0)] = 0; }\n")
        answer = self.explain("<b>.cl", "--name", "k", "--arg", "weight=0", "--local", "8x8", "--fixed-size",
                              "--result", "given.raw", "--rewritten", "fast.toml", "--html", "why.html",
                              size="64", iterations=10)
        rewrites = {each["name"]: each for each in answer["rewrites"]}
        self.assertLessEqual({"constants", "axes-swapped", "constants+pixels-16x1", "constants+pixels-1x16",
                              "axes-swapped+constants+pixels-16x1"}, set(rewrites))
        self.assertEqual({(each["status"], each["identical"]) for each in rewrites.values()}, {("ok", True)})
        gains = [each["gain"] for each in answer["rewrites"]]
        self.assertEqual(gains, sorted(gains, reverse=True))
        self.assertEqual((self.folder / "fast.cl").read_text(encoding="utf-8"),
                         next(each["source"] for each in answer["rewrites"] if each["source"]))
        for source in filter(None, (each["source"] for each in answer["rewrites"])):
            self.assertIn("v[get_global_id(0)] = 0", source)
        self.rows("fast.toml", "--expect", "given.raw", size=None)

        released = json.loads((FIXTURES / "kernel-1.json").read_text(encoding="utf-8"))
        self.assertEqual(fields(released) - fields(answer), set())
        page = (self.folder / "why.html").read_text(encoding="utf-8")
        self.assertIn('<img alt="Roofline of k on', page)
        self.assertNotIn("<b>", page)

    def test_a_programs_options_and_range_are_tried_and_what_is_wrong_or_unsafe_is_dropped(self):
        self.write("k.cl", "kernel void k(global const float* in, global float* out) {\n  local float own[GROUP];\n"
                           "  for (int at = get_global_id(0); at < 3072; at += get_global_size(0)) {\n"
                           "    own[get_local_id(0)] = in[at] + BIAS;\n    barrier(CLK_LOCAL_MEM_FENCE);\n"
                           "    out[at] = own[get_local_id(0)];\n  }\n}\n")
        self.write("k.toml", 'format = 1\nsource = "k.cl"\noptions = "-D GROUP=32 -DBIAS=2"\n'
                             '[[launch]]\nkernel = "k"\nrange = 256\nlocal = 32\n')
        rewrites = {each["name"]: each for each in self.explain("k.toml", "--fixed-size", iterations=1)["rewrites"]}
        self.assertEqual({name: each["status"] for name, each in rewrites.items()},
                         {"GROUP=64": "ok", "GROUP=16": "ok", "range": "ok", "BIAS=4": "wrong-data",
                          "BIAS=1": "wrong-data", "item-for-each-element": "unsupported", "pixels-16x1": "unsupported"})
        self.assertEqual((rewrites["GROUP=16"]["local"], rewrites["BIAS=4"]["gain"]), ("16", None))
        self.assertIn("not safe with barriers", rewrites["pixels-16x1"]["reason"])
        self.assertEqual(list(self.rows("k.toml", "--define", "GROUP=64", "--fixed-size")), ["GROUP=32", "GROUP=64"])

    def test_a_rewrite_names_the_group_that_its_own_defines_require(self):
        """With `weight` a constant 0, the compiler drops the whole loop."""
        self.write("k.cl", "#define X get_global_id(1)\n__attribute__((reqd_work_group_size(T, T, 1)))\n"
                           "kernel void k(global const float* in, global float* out, int width, int weight) {\n"
                           "  const int at = get_global_id(0) * width + X;\n  uint noise = at;\n"
                           "  for (int i = 0; i < 200; ++i) noise = noise % 1009 * noise;\n"
                           "  barrier(CLK_LOCAL_MEM_FENCE);\n  out[at] = in[at] + noise % 7 * weight;\n}\n"
                           "kernel void other(global float* v) { v[X] = 0; }\n")
        answer = self.explain("k.cl", "--name", "k", "--arg", "weight=0", "--define", "T=1,16", "--local", "TxT",
                              "--fixed-size", size="64", iterations=10)
        sources = {each["name"]: each["source"] for each in answer["rewrites"] if each["source"]}
        self.assertTrue(sources)
        for name, source in sources.items():
            self.assertRegex(source, r"(?s)in groups of (\d+)×\1\..*-DT=\1 ")
            self.assertEqual("kernel void other" in source, "axes-swapped" not in name)

    def test_an_option_is_not_doubled_past_the_local_memory_that_the_host_passes(self):
        self.write("k.cl", "kernel void k(global const float* in, global float* out, local float* own) {\n"
                           "  const int at = get_global_id(0), place = get_local_id(0) * ITEMS;\n"
                           "  own[place] = in[at];\n  out[at] = own[place];\n}\n")
        self.write("k.toml", 'format = 1\nsource = "k.cl"\noptions = "-DITEMS=4"\n[[launch]]\nkernel = "k"\n'
                             'range = 3072\nlocal = 32\n[launch.arguments]\nown = 512\n')
        names = [each["name"] for each in self.explain("k.toml", "--fixed-size", iterations=1)["rewrites"]]
        self.assertEqual([name for name in names if name.startswith("ITEMS")], ["ITEMS=2"])

    @unittest.skipUnless(FULL, "only the full matrix has it")
    def test_a_kernel_that_loops_over_its_data_gets_a_work_item_for_each_element(self):
        self.write("k.cl", "kernel void k(global const float* in, global float* out) {\n"
                           "  const int work_group_start = get_local_size(0) * get_group_id(0);\n"
                           "  for (int i = work_group_start + get_local_id(0); i < 3072; i += get_global_size(0))\n"
                           "    out[i] = in[i] + i;\n}\n")
        self.write("k.toml", 'format = 1\nsource = "k.cl"\nlocal = [32]\n[[launch]]\nkernel = "k"\nrange = 64\n')
        rewrites = {each["name"]: each for each in self.explain("k.toml")["rewrites"]}
        self.assertEqual(rewrites["item-for-each-element"]["status"], "ok")

    @unittest.skipUnless(FULL, "only the full matrix has it")
    def test_kernels_in_a_row_are_rewritten_together(self):
        self.clferry("kernel", "--starter", "separable")
        rewrites = self.explain("separable.toml", "--local", "16x8")["rewrites"]
        statuses = {each["name"]: each["status"] for each in rewrites}
        self.assertEqual(set(statuses.values()), {"ok"})
        self.assertIn("axes-swapped+constants+pixels-16x1", statuses)


class Options(WhyCase):
    @unittest.skipUnless(FULL, "only the full matrix has it")
    def test_a_required_group_gives_way_to_named_ones_unless_the_kernel_knows_its_group(self):
        required = "__attribute__((reqd_work_group_size(64, 1, 1)))\n"
        for line, statuses in ("", {"64×1": "ok", "Driver's choice": "ok", "16×16": "ok"}), (
                "if (get_local_id(0) < 64)", {"16×16": "unsupported"}):
            self.body(line + " out[at] = in[at];")
            self.write("work.cl", required + (self.folder / "work.cl").read_text())
            rows = self.rows("work.cl", "--local", "16x16", "--fixed-size")
            self.assertEqual({label: row["status"] for label, row in rows.items()}, statuses)

    def test_a_time_limit_ends_the_tuning_with_its_best_so_far(self):
        values = ",".join(map(str, range(1000)))
        done = self.clferry("kernel", self.body("out[at] = in[at] + 0 * UNUSED;"), "--size", "64", "--local", "driver",
                            "--define", f"UNUSED={values}", "--time-limit", "1", "--json", "-")
        answer = json.loads(done.stdout)
        self.assertIn(answer["winner"], [each["case_id"] for each in answer["configurations"] if each["median_ms"]])
        self.assertIn("cancelled", [each["status"] for each in answer["configurations"]])
        self.assertEqual(answer["rewrites"], [])

    def test_bad_options_are_refused_with_the_way_out(self):
        self.body("out[at] = in[at];")
        for reason, *words in (("give seconds from 1", "--time-limit", "soon"),
                               ("give one size", "--explain", "--size", "64,128"),
                               ("end 'fast.txt' in .toml", "--explain", "--rewritten", "fast.txt"),
                               ("cannot write 'work.cl'", "--explain", "--rewritten", "work.toml"),
                               ("only one output", "--json", "-", "--csv", "-")):
            self.assertIn(reason, self.refusal("work.cl", *words))


if __name__ == "__main__":
    unittest.main()

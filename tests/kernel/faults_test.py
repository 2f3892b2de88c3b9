"""Kernels with the faults that students make, and what each is told."""

import array
import unittest

from kernels import HEIGHT, WIDTH, KernelCase


class Faults(KernelCase):
    def reason(self, text, *words, outcome="wrong-data"):
        [row] = self.rows(self.body(text), "--local", "driver", *words, status=1).values()
        self.assertEqual((row["status"], row["rank"], row["median_ms"]), (outcome, "", ""))
        self.assertIn("No configuration is right", self.said)
        return row["reason"]

    def test_an_overrun_by_one_pixel(self):
        reason = self.reason("out[at] = in[at]; if (at == width * height - 1) out[at + 1] = 0;")
        self.assertIn("wrote 1 element past the end of 'out', the first at index 3,072", reason)
        self.assertIn("Check every index", reason)
        self.assertIn("1 element before the start of 'out', the first at index -1",
                      self.reason("out[at] = 1; if (at == 0) out[-1] = 0;"))

    def test_a_skipped_border(self):
        reason = self.reason("if (x > 0 && y > 0 && x < width - 1 && y < height - 1) out[at] = in[at];")
        self.assertIn("never wrote 220 of its 3,072 pixels, all on the border, the first at (0, 0)", reason)
        self.assertIn('start = "zeros"', reason)
        self.rows("work.cl", "--local", "driver", "--arg", "out=zeros")

    def test_a_result_that_equals_the_poison_is_right(self):
        self.write("k.cl", "kernel void k(global const uchar* in, global uchar* out) { out[get_global_id(0)] = 0xcd; }")
        self.rows("k.cl", "--local", "driver")

    def test_a_result_that_depends_on_what_it_held_and_a_changed_input(self):
        self.assertIn("changes from launch to launch", self.reason("out[at] += in[at];"))
        self.assertIn("changed its input 'in', in 1 of its",
                      self.reason("out[at] = 0; if (at == 7) ((global float*)in)[7] = 5;"))

    def test_a_race_and_a_read_out_of_bounds_are_found_by_oclgrind_at_their_lines(self):
        self.body("local float tile[8];\n"
                  "tile[get_local_id(0)] = in[at] + 1;\n"
                  "out[at] = tile[7 - get_local_id(0)] * in[at + 1] > 1e30f;")
        self.rows("work.cl", "--local", "8x1")
        self.rows("work.cl", "--local", "8x1", "--oclgrind", status=1)
        self.assertRegex(self.said, r"work\.cl:[45]:\d+: a race in local memory.*Put barrier")
        self.assertRegex(self.said, r"work\.cl:5:\d+: a read out of bounds, in global memory")
        self.rows(self.body("out[at] = in[at];"), "--local", "8x1", "--oclgrind")
        self.assertIn("Oclgrind found no race", self.said)
        self.assertIn("apt install oclgrind",
                      self.clferry("kernel", "work.cl", "--oclgrind", status=2, PATH="/nowhere").said)

    def test_a_hang_a_crash_and_a_failed_build_each_cost_one_row(self):
        self.body("#if WAY == 1\nnonsense\n#endif\n"
                  "while (WAY == 2 && ((volatile global const float*)in)[0] < harm) {}\n"
                  "out[WAY == 3 && harm > 0 ? (long)at << 30 : at] = in[at];")
        self.write("work.cl", (self.folder / "work.cl").read_text().replace("int height", "float harm"))
        words = "work.cl", "--local", "driver", "--define"
        # So that no kernel is compiled against the short timeout.
        self.rows(*words, "WAY=2,3,4", "--arg", "harm=-9")
        rows = list(self.rows(*words, "WAY=1,2,3,4", "--arg", "harm=9", "--timeout", "4", status=1).values())
        self.assertEqual([row["status"] for row in rows], ["error", "timed-out", "crashed", "ok"])
        self.assertIn("did not build: work.cl:4:1: ", rows[0]["reason"])
        self.assertIn("look for a loop that never ends", rows[1]["reason"])
        self.assertIn("far out of bounds", rows[2]["reason"])
        self.assertIn("WAY=4” is the fastest correct configuration", self.said)

    def test_a_source_that_never_builds_is_a_bad_file_with_its_lines(self):
        self.write("part.h", "\nfloat twice(float v) { return 2 * w; }\n")
        self.write("work.cl", '#include "part.h"\nkernel void work(global float* a) {\n  a[0] = b;\n}')
        said = self.refusal("work.cl", "--define", "A=1,2")
        self.assertIn("does not build with any of its defines: part.h:2:35: use of undeclared identifier 'w'", said)
        self.assertIn("work.cl:3:10: use of undeclared identifier 'b'", said)

    def test_a_fast_wrong_configuration_never_wins(self):
        self.write("work.cl", (self.folder / self.body("out[at] = in[at] * (QUICK ? 1.001f : 1);")).read_text() +
                   "kernel void plain(global const float* a, global float* b, int w) {"
                   " const int at = get_global_id(1) * w + get_global_id(0); b[at] = a[at]; }")
        self.clferry("phantom", "--size", f"{WIDTH}x{HEIGHT}", "-o", "right.tif")
        words = "work.cl", "--name", "work", "--local", "driver", "--define", "QUICK=1,0"
        for truth, phrase in ((["--expect", "right.tif"], "the expected result"),
                              (["--reference", "plain"], "the reference kernel")):
            wrong, right = self.rows(*words, *truth, status=1).values()
            self.assertEqual((wrong["status"], right["rank"]), ("wrong-data", "1"))
            self.assertIn(phrase, wrong["reason"])
            self.assertIn("compared with " + phrase, self.said)
        self.rows(*words, "--expect", "right.tif", "--tolerance", "0.01")
        self.rows(*words, status=1)
        self.assertIn("may itself be the wrong one", self.said)

    def test_nothing_wins_where_a_tile_is_written_for_a_group_that_nobody_names(self):
        self.body("local float tile[64 * 64]; const int own = get_local_id(1) * 16 + get_local_id(0);\n"
                  "tile[own] = in[at]; barrier(CLK_LOCAL_MEM_FENCE); out[at] = tile[own];")
        rows = self.rows("work.cl", "--local", "32x8,16x16", "--result", "out.tif", status=1)
        self.assertEqual([row["rank"] for row in rows.values()], ["", ""])
        self.assertIn("no configuration wins. Name the size", self.said)
        self.assertFalse((self.folder / "out.tif").exists())
        self.assertEqual(self.rows("work.cl", "--local", "16x16")["16×16"]["rank"], "1")

    def test_a_define_that_changes_a_buffers_type_is_named(self):
        self.write("k.cl", "kernel void k(global const T* in, global T* out) { out[get_global_id(0)] = 1; }")
        rows = self.rows("k.cl", "--local", "driver", "--define", "T=float,uchar", status=1)
        self.assertIn("tune each type in a run of its own", rows["Driver's choice, T=uchar"]["reason"])

    def test_a_fault_that_the_frame_hides_shows_on_its_shuffled_pixels(self):
        self.write("rows.raw", array.array("f", [y for y in range(HEIGHT) for _ in range(WIDTH)]).tobytes())
        rows = self.rows(self.body("out[at] = in[at ^ SLIP];"), "--input", "rows.raw", "--pixel", "f32",
                         "--local", "driver", "--define", "SLIP=0,1", status=1)
        self.assertIn("in the test pattern", rows["Driver's choice, SLIP=1"]["reason"])

    def test_a_range_is_rounded_up_only_where_that_is_allowed(self):
        self.body("if (x < width && y < height) out[at] = in[at];")
        rows = self.rows("work.cl", "--local", "5x5,8192x8")
        self.assertEqual([row["status"] for row in rows.values()], ["ok", "unsupported", "unsupported"])
        self.assertIn("--round-up", rows["5×5"]["reason"])
        self.assertEqual(self.rows("work.cl", "--local", "5x5", "--round-up")["5×5"]["status"], "ok")
        rows = self.rows(self.body("out[at] = in[at];"), "--local", "5x5", "--round-up", status=1)
        self.assertIn("past the end", rows["5×5"]["reason"])


if __name__ == "__main__":
    unittest.main()

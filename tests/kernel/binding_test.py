"""How a kernel gets its arguments, with a description and without."""

import array
import csv
import io
import unittest

from kernels import HEIGHT, WIDTH, KernelCase
from tracing import FIXTURES, sample

FRAME = [(7 * i) % 251 for i in range(WIDTH * HEIGHT)]
ONCE = "--local", "driver", "--result", "out.raw"


class Binding(KernelCase):
    def given(self, code, pixel):
        return "--input", self.write("in.raw", array.array(code, FRAME).tobytes()), "--pixel", pixel

    def test_types_sides_values_and_tables_come_from_the_source_and_the_options(self):
        self.write("k.cl", """typedef ushort Raw; typedef float Real;
            kernel void k(constant int* table, global Real* out, global const Raw* in, Real gain, int2 shift,
                          uint cols, long H) {
              const int at = get_global_id(1) * cols + get_global_id(0);
              out[at] = in[at] * gain + table[at % 3] + shift.y + H;
            }""")
        said = self.refusal("k.cl")
        for part in ("needs a value for 'table', 'gain', 'shift'", "--arg gain=1.0", "gain = 1.0"):
            self.assertIn(part, said)
        words = "k.cl", "--arg", "gain=32.0/width", "--arg", "table=10,20,30", "--arg", "shift=0,-2"
        [row] = self.rows(*words, *self.given("H", "u16"), *ONCE).values()
        self.assertEqual(self.numbers("out.raw"),
                         [value / 2 + 10 * (i % 3 + 1) - 2 + HEIGHT for i, value in enumerate(FRAME)])
        self.assertEqual((row["case_id"], row["bytes"]), ("kernel/k:64x48:u16:local=driver", str(6 * len(FRAME) + 12)))
        self.assertNotEqual(row["share_of_limit"], "")
        self.assertIn("takes u16 pixels in 'in', and --pixel is f32", self.refusal(*words, "--pixel", "f32"))
        self.assertIn("no argument 'gian'", self.refusal(*words, "--arg", "gian=1"))
        self.assertIn("int cannot hold 0.5", self.refusal(*words, "--arg", "shift=0.5"))

    def test_a_buffer_that_changes_in_place_is_restored_before_each_launch(self):
        self.write("k.cl", "kernel void k(global float* a, int n) { if (get_global_id(0) < n) a[get_global_id(0)] *= 2; }")
        self.rows("k.cl", *self.given("f", "f32"), "--local", "32", "--result", "out.raw")
        self.assertEqual(self.numbers("out.raw"), [2 * value for value in FRAME])

    def test_images_take_the_format_that_the_kernel_reads(self):
        self.write("k.cl", """kernel void k(read_only image2d_t in, write_only image2d_t out, sampler_t s) {
              const int2 at = (int2)(get_global_id(0), get_global_id(1));
              write_imagef(out, at, 1 - read_imagef(in, s, at));
            }""")
        self.rows("k.cl", "--arg", "s=nearest", *self.given("B", "u8"), *ONCE)
        self.assertEqual(self.numbers("out.raw", "B"), [255 - value for value in FRAME])

    def test_a_draft_names_what_it_lacks_and_runs_once_that_is_filled_in(self):
        self.write("k.cl", """kernel void k(global const float* in, global float* out, local float* tile, int w) {
              const int at = get_global_id(1) * w + get_global_id(0);
              tile[get_local_id(0)] = in[at];
              barrier(CLK_LOCAL_MEM_FENCE);
              out[at] = tile[get_local_id(0) ^ 1];
            }""")
        self.clferry("kernel", "k.cl", "--draft", "k.toml")
        self.assertIn("there already", self.refusal("k.cl", "--draft", "k.toml"))
        self.assertIn('tile = "local_x*local_y*4"', self.refusal("k.toml"))
        self.write("k.toml", (self.folder / "k.toml").read_text().replace("# tile", "tile"))
        rows = self.rows("k.toml", *self.given("f", "f32"), "--define", "T=4,8", "--local", "Tx1", "--result", "out.raw")
        self.assertEqual({label: row["local_memory_bytes"] for label, row in rows.items()},
                         {"4×1, T=4": "16", "8×1, T=8": "32"})
        self.assertEqual(self.numbers("out.raw"), [FRAME[i ^ 1] for i in range(len(FRAME))])

    def test_every_starter_is_right(self):
        for name, *words in (("blur",), ("edges",), ("separable",),
                             ("convolve", "--define", "ACROSS=2", "--define", "DOWN=" + ",".join(sample("2", "1")))):
            file = self.clferry("kernel", "--starter", name).stdout.split()[-1]
            self.rows(file, "--local", "driver", *words)
        self.write("blur.cl", "mine")
        self.assertIn("there already", self.refusal("--starter", "blur"))
        self.clferry("kernel", "--starter", "histogram")
        self.rows("histogram.toml", *self.given("B", "u8"), "--local", "32,64", "--result", "out.raw")
        self.assertEqual(self.numbers("out.raw", "I"), [FRAME.count(value) for value in range(256)])
        self.assertIn("Gain over the baseline, by EACH (across) and Group width (down)", self.said)
        self.clferry("kernel", "--starter", "transpose")
        self.assertEqual(list(self.rows("transpose.toml")), ["As written", "Naive transpose", "Tuned transpose"])

    def test_files_as_editors_save_them_read_like_clean_ones(self):
        text = (self.folder / self.body("out[at] =\u00a0in[at] + 1;  // caf\u00e9")).read_text(encoding="utf-8")
        for content in (text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16")):
            self.write("my kernel's.cl", content)
            self.rows("my kernel's.cl", *self.given("f", "f32"), *ONCE)
            self.assertEqual(self.numbers("out.raw"), [value + 1 for value in FRAME])

    def test_a_header_that_asks_for_it_is_read_once(self):
        self.write("part.h", '#pragma once\n#include "part.h"\nfloat half_of(float v) { return v / 2; }')
        text = (self.folder / self.body("out[at] = half_of(in[at]);")).read_text()
        self.rows(self.write("work.cl", '#include "part.h"\n' * 2 + text), "--local", "driver")

    def test_bad_input_is_refused_with_its_cause(self):
        self.body("out[at] = in[at];")
        start = 'source = "work.cl"\n'
        for text, cause in (("format = 2\n" + start, "line 1: this clferry reads format 1"),
                            (start + "locale = 1", "line 2: a kernel's description has no key 'locale'"),
                            (start + '[buffer."../x"]\nholds = "input"', "'../x' is not a name"),
                            (start + '[buffer.t]\nholds = "input"\nstart = [1]', "no kernel is given the buffer 't'"),
                            (start + '[buffer.in]\nholds = "frame"\nsize = 5', "must hold the 2000×2000 f32 frame"),
                            (start + '[[launch]]\nkernel = "work"\nrange = "width / (1 - 1)"', "divides by zero"),
                            (start + '[[launch]]\nkernel = "wrok"', "no kernel 'wrok'; choose from work"),
                            ('source = "gone.cl"', "gone.cl")):
            self.assertIn(cause, self.refusal(self.write("k.toml", text)))
        self.write("small.raw", b"1234")
        many = ",".join(map(str, range(40)))
        for words, cause in ((["--local", "16by16"], "not a local size"),
                             (["--define", "A=1 -w"], "no space"),
                             (["--define", "A=" + many, "--define", "B=" + many], "over 1,500 configurations"),
                             (["--expect", "small.raw"], "it has 4 bytes, and 'out' takes 16,000,000"),
                             (["--pitch", "8192"], "takes no --pitch"),
                             (["--csv", "work.cl"], "work.cl")):
            self.assertIn(cause, self.refusal("work.cl", *words))
        self.write("k.cl", "typedef struct { int a; char b; } S; kernel void k(global const S* in, global float* out) {}")
        self.assertIn("structs that are like none of the pixel types", self.refusal("k.cl"))

    def test_the_first_format_of_descriptions_and_the_third_of_runs_open_whole(self):
        rows = self.rows(FIXTURES / "kernel-1.toml", "-o", "run.jsonl", size=None)
        self.assertEqual([row["status"] for row in rows.values()], ["ok"] * 4)
        self.assertIn('"format":3', (self.folder / "run.jsonl").read_text())
        # The lesson's run has a step's calls, and further rounds.
        for name in "format-3", "format-3-lesson":
            opened = csv.DictReader(io.StringIO(self.clferry("export", FIXTURES / f"{name}.jsonl", "--csv", "-").stdout))
            saved = list(csv.DictReader(io.StringIO((FIXTURES / f"{name}.csv").read_text(encoding="utf-8"))))
            self.assertEqual([{column: row[column] for column in saved[0]} for row in opened], saved)
        compared = self.clferry("compare", FIXTURES / "format-3.jsonl", FIXTURES / "format-3.jsonl", "--csv", "-").stdout
        self.assertEqual({float(row["ratio"]) for row in csv.DictReader(io.StringIO(compared))}, {1})


if __name__ == "__main__":
    unittest.main()

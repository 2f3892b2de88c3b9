"""Dimensions, types and defines are what the compiler makes of them, however the source spells them."""

import array
import struct
import unittest

from kernels import HEIGHT, WIDTH, KernelCase
from tracing import sample

FRAME = [(7 * i) % 251 for i in range(WIDTH * HEIGHT)]
ONCE = "--local", "driver", "--result", "out.raw"
AT = "const int at = get_global_id(1) * width + get_global_id(0);"
PLACES = """#include "place.h"
int row(void) { return ROW; }
int deeper(void) { return row(); }
#define KERNEL(name) __kernel __attribute__((vec_type_hint(float))) void name(global float* out, int width)
KERNEL(by_macro) { out[ID(LAST - 1) * width + ID(0)] = 1; }
KERNEL(by_functions) { out[deeper() * width + get_global_id(0)] = 1; }
KERNEL(flat) {
#if 0
  out[get_global_id(1)] = 0;
#endif
  out[ID(0)] = sizeof("} get_global_id(1)") > 0;  // get_global_id(1)
}
#undef ID
"""
STRUCTS = """typedef struct { float gain; int offset; } image_levels;
typedef struct { uchar bright; struct { float value; short rest[3]; } inner; } Mark;
typedef struct { uchar r, g, b; } Colour;
kernel void by_value(global const float* in, global float* out, int width, image_levels levels) {
  %s out[at] = in[at] * levels.gain + levels.offset; }
kernel void marks(global const float* in, global Mark* out, int width) {
  %s out[at].bright = 1; out[at].inner.value = (in[at] + 1) * (WAY == 1 ? 1.00001f : WAY == 2 ? 1.01f : 1);
  for (int i = 0; i < (WAY == 3 ? 2 : 3); ++i) out[at].inner.rest[i] = -i; }
kernel void grey(global const Colour* in, global uchar* out, int width) { %s out[at] = in[at].g; }
""" % (AT, AT, AT)


class Compiler(KernelCase):
    def given(self, code="f", pixel="f32", values=FRAME):
        return "--input", self.write("in.raw", array.array(code, values).tobytes()), "--pixel", pixel

    def assertResult(self, values, code="f"):
        self.assertEqual(array.array(code, self.numbers("out.raw", code)), array.array(code, values))

    def test_dimensions_are_found_through_macros_and_functions(self):
        self.write("place.h", "#define LAST 2\n#define ID(d) get_global ## _id(d)\n#define ROW ID(1)\n")
        self.write("k.cl", PLACES)
        for name in *sample("by_functions", "by_macro"), "flat":
            self.rows("k.cl", "--name", name, "--arg", "out=result", *ONCE)
            self.assertIn("over width * height." if name == "flat" else "over width by height.", self.said)
            self.assertEqual(set(self.numbers("out.raw")), {1})

    def test_a_define_that_the_source_overrides_is_refused(self):
        self.write("own.h", "#define KWG float\n")
        for line in sample('#include "own.h"', "#define KWG 32", "#undef KWG\n#define KWG 1.5f",
                           "#define KWG 32\n#undef KWG"):
            said = self.refusal(self.body(line + "\nout[at] = in[at];"), "--define", "KWG=32,banana")
            self.assertIn("its own #define or #undef of KWG", said)
        self.body("#ifndef KWG\n#define KWG 32\n#endif\n#if KWG > 32\n#undef KWG\n#define KWG 32\n#endif\n"
                  "out[at] = in[at] + KWG - KWG;")
        rows = list(self.rows("work.cl", "--local", "driver", "--define", "KWG=16,banana,64", status=1).values())
        self.assertEqual([row["status"] for row in rows], ["ok", "error", "error"])
        self.assertIn("its own #define", rows[2]["reason"])

    def test_vectors_of_three_have_padding(self):
        for kind, code, pixel, opaque in sample(("float3", "f", "rgba32f", 1), ("uchar3", "B", "rgba8", 255)):
            self.write("k.cl", f"typedef {kind} P; kernel void k(global const P* in, global P* out, int width) {{"
                               f"{AT} out[at] = in[at].zyx; }}")
            self.rows("k.cl", *self.given(code, pixel, [1, 2, 3, 4] * len(FRAME)), *ONCE)
            self.assertResult([3, 2, 1, opaque] * len(FRAME), code)

    def test_a_struct_takes_exactly_its_bytes(self):
        words = self.write("k.cl", STRUCTS), "--define", "WAY=0", "--name", "by_value"
        self.assertIn("levels=bytes 0000000000000000", self.refusal(*words))
        for digits in 8, 24:
            said = self.refusal(*words, "--arg", "levels=bytes " + "0" * digits)
            self.assertIn(f"takes 8 bytes, not {digits // 2}", said)
        said = self.refusal(*words, "--arg", "levels=bytes " + "0" * 16, "--arg", "width=bytes 4000")
        self.assertIn("takes 4 bytes, not 2", said)
        self.rows(*words, "--arg", "levels=bytes " + struct.pack("fi", 2, -3).hex(), *self.given(), *ONCE)
        self.assertResult([2 * value - 3 for value in FRAME])

    def test_structs_in_a_buffer_are_compared_field_by_field_without_their_padding(self):
        self.write("k.cl", STRUCTS)
        words = "--name", "marks", "--define", "WAY=0,1,2,3", "--local", "driver"
        rows = list(self.rows("k.cl", *words, status=1).values())
        self.assertEqual([row["status"] for row in rows], ["ok", "ok", "wrong-data", "wrong-data"])
        self.assertIn("never wrote 3,072 of its 3,072 pixels", rows[3]["reason"])
        self.write("k.toml", 'source = "k.cl"\ndefine.WAY = 0\nlaunch.kernel = "marks"\n'
                             'buffer.out = { holds = "result", type = "uchar", size = ["width * 16", "height"] }')
        self.rows("k.toml", "--local", "driver")
        colours = [channel for value in FRAME for channel in (0, value, 9)]
        self.rows("k.cl", "--define", "WAY=0", "--name", "grey", *self.given("B", "rgb8", colours), *ONCE)
        self.assertResult(FRAME, "B")

    def test_no_byte_of_a_union_is_taken_for_padding(self):
        self.write("k.cl", "typedef union { uchar low; uint all; } U;"
                           "kernel void k(global const float* in, global U* out) {"
                           "out[get_global_id(0)].all = WAY << 16; }")
        rows = self.rows("k.cl", "--local", "driver", "--define", "WAY=1,2", status=1)
        self.assertEqual([row["status"] for row in rows.values()], ["ok", "wrong-data"])

    def test_samplers_and_image_functions_may_have_other_names(self):
        self.write("k.cl", """typedef sampler_t Lookup; typedef Lookup Finder; typedef read_only image2d_t Source;
            #define GET(kind) read_image ## kind
            kernel void other(read_only image2d_t in, global float* out) { out[0] = read_imagef(in, (int2)0).x; }
            kernel void hidden(Source in, global float* out) {}
            kernel void k(read_only image2d_t in, write_only image2d_t out, Finder s) {
              const int2 at = (int2)(get_global_id(0), get_global_id(1));
              write_imageui(out, at, GET(ui)(in, s, at) + 1);  // Not read_imagef.
            }""")
        self.assertIn("is an image of the type 'Source'", self.refusal("k.cl", "--name", "hidden"))
        self.rows("k.cl", "--name", "k", "--arg", "s=nearest", *self.given("B", "u8"), *ONCE)
        self.assertResult([value + 1 for value in FRAME], "B")


if __name__ == "__main__":
    unittest.main()

"""What the tests of the image formats share. Arrays are (slices, rows, columns)."""

import numpy as np

from tracing import Case


def noise(shape, kind="int16"):
    random = np.random.default_rng(sum(shape))
    if np.dtype(kind).kind == "f":
        return random.normal(size=shape).astype(kind)
    return random.integers(np.iinfo(kind).min, np.iinfo(kind).max, shape, kind, endpoint=True)


class ImageCase(Case):
    def expect(self, name, values, *words, colour=False):
        """That the file has these values, by their transpose. Gives what clferry said."""
        done = self.clferry("transpose", name, "out.npy", *words)
        found = np.load(self.folder / "out.npy")
        self.assertEqual(found.dtype, values.dtype.newbyteorder("="), name)
        np.testing.assert_array_equal(np.swapaxes(found, -2 - colour, -1 - colour), values, name)
        return done.said

    def refusal(self, name, *words):
        done = self.clferry("transpose", name, "refused.npy", *words, status=2)
        self.assertEqual(done.stderr.count("\n"), 1, done.stderr)
        self.assertFalse((self.folder / "refused.npy").exists())
        return done.said

    def cut(self, name, share=0.7):
        """A copy of the file that ends early."""
        whole = (self.folder / name).read_bytes()
        (self.folder / f"cut-{name}").write_bytes(whole[:int(len(whole) * share)])
        return f"cut-{name}"

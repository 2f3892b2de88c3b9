"""What the tests of the image formats share. Arrays are (slices, rows, columns)."""

import nibabel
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

    def written(self, name, *words):
        """The NIfTI that the file becomes. What clferry said is kept in `self.said`."""
        self.said = self.clferry("transpose", name, "out.nii", *words).said
        return nibabel.Nifti1Image.from_bytes((self.folder / "out.nii").read_bytes())

    def expect_places(self, name, values, affine, *words, axes="xy"):
        """That a NIfTI from the file has these real values, at the places where the affine puts them."""
        image = self.written(name, "--axes", axes, *words)
        order = {"xy": [1, 0, 2], "xz": [2, 1, 0], "yz": [0, 2, 1]}[axes]
        found = np.atleast_3d(image.get_fdata()).transpose(order)
        np.testing.assert_allclose(found, np.atleast_3d(values.T), rtol=1e-6, err_msg=name)
        self.assertTrue(image.header["sform_code"] or image.header["qform_code"])
        for form, code in image.get_sform(coded=True), image.get_qform(coded=True):
            if code:
                np.testing.assert_allclose(form[:, order + [3]], affine, atol=1e-4, err_msg=name)
        return image

    def write(self, name, header, data=b""):
        (self.folder / name).write_bytes(header.encode() + data)
        return name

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

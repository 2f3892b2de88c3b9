"""Each voxel's real value, place and units, from file to file."""

import itertools
import unittest

import nibabel
import numpy as np
import tifffile

from images import ImageCase, noise

VOLUME = noise((5, 6, 8))
# A turn about z, with the spacing 0.5, 1 and 2.
AFFINE = np.array([[0.3, -0.8, 0, 90], [0.4, 0.6, 0, -126], [0, 0, 2, -72], [0, 0, 0, 1]])


def voxels(image, affine):
    """A row of place and real value for each voxel, in the order of the values."""
    values = np.atleast_3d(image.get_fdata())
    places = nibabel.affines.apply_affine(affine, np.indices(values.shape).reshape(3, -1).T)
    return np.column_stack([places, values.ravel()])[np.argsort(values.ravel())]


class Nifti(ImageCase):
    def test_any_swap_leaves_each_voxels_place_and_real_value(self):
        random = np.random.default_rng(1974)

        def rigid(square):
            turn = np.eye(3)[random.permutation(3)] if square else np.linalg.qr(random.normal(size=(3, 3)))[0]
            scale = random.uniform(0.2, 4, 3) * random.choice([-1, 1], 3)
            return nibabel.affines.from_matvec(turn * scale, random.uniform(-200, 200, 3))

        for turn, axes in itertools.product(range(6), ("xy", "xz", "yz")):
            shape = random.integers(1, 7, 3)
            values = random.permutation(shape.prod()).reshape(shape).astype(random.choice(["u1", "i2", "i4", "f4"]))
            given = (nibabel.Nifti1Image, nibabel.Nifti2Image)[random.integers(2)](values, None)
            forms = {"qform": rigid(turn % 2 == 0), "sform": rigid(False)}
            forms["sform"][:3, :3] += random.uniform(-0.05, 0.05, (3, 3))
            given.set_qform(forms["qform"], int(random.integers(1, 5)) if turn != 1 else 0)
            given.set_sform(forms["sform"], int(random.integers(1, 5)) if turn != 2 else 0)
            given.header.set_xyzt_units(random.choice(["mm", "micron", "meter", "unknown"]), "msec")
            given.header.set_slope_inter(random.uniform(0.5, 3), random.uniform(10, 1000))
            given.header.set_intent("t test", (7,))
            given.to_filename(self.folder / "a.nii")
            given = nibabel.load(self.folder / "a.nii", mmap=False)
            first = int(random.integers(shape[2]))
            with self.subTest(turn=turn, axes=axes):
                found = self.written("a.nii", "--axes", axes, "--slices", f"{first}..{shape[2] - 1}")
                for field in "qform_code", "sform_code", "xyzt_units", "intent_code", "intent_p1", "datatype":
                    self.assertEqual(found.header[field], given.header[field], field)
                part = np.isin(voxels(given, np.eye(4))[:, 2], range(first, shape[2]))
                for form, affine in forms.items():
                    if given.header[f"{form}_code"]:
                        after = voxels(found, getattr(found.header, f"get_{form}")())
                        np.testing.assert_allclose(after, voxels(given, affine)[part], rtol=1e-6, atol=3e-4)

    def test_the_rescale_of_an_analyze_file(self):
        image = nibabel.Spm2AnalyzeImage(VOLUME.T, None)
        image.header.set_slope_inter(0.25)
        image.to_filename(self.folder / "a.hdr")
        np.testing.assert_array_equal(self.written("a.hdr").get_fdata().T, VOLUME.swapaxes(1, 2) / 4)

    def test_a_format_with_no_rescale_gets_the_real_values(self):
        def scaled(values, slope, intercept):
            image = nibabel.Nifti1Image(values.T, AFFINE)
            image.header.set_slope_inter(slope, intercept)
            image.to_filename(self.folder / "a.nii")
            return "a.nii"

        self.assertIn("real values, as i16", self.expect(scaled(VOLUME >> 4, 1, -1024), (VOLUME >> 4) - 1024))
        self.expect(scaled(VOLUME, 2 ** -10, 2 ** 20), VOLUME / 1024 + 2 ** 20)
        real = VOLUME * np.float32(2.5) - 1024
        self.assertIn("no position or spacing", self.expect(scaled(VOLUME, 2.5, -1024), real))
        for name, read in ("b.tif", tifffile.imread), ("b.raw", lambda path: np.fromfile(path, "float32")):
            self.clferry("transpose", "a.nii", name)
            np.testing.assert_array_equal(read(self.folder / name).ravel(), real.swapaxes(1, 2).ravel())
        scaled(noise((6, 8), "uint16"), 1, -70000)
        self.assertIn("--stored", self.clferry("transpose", "a.nii", "b.png", status=2).said)
        self.clferry("transpose", "a.nii", "b.png", "--stored")
        self.expect("b.png", noise((6, 8), "uint16").T)


class Headers(ImageCase):
    def nrrd(self, values, *lines):
        """The array's last axis is the file's first."""
        sizes = " ".join(map(str, values.shape[::-1]))
        kind = values.dtype.name.replace("float32", "float")
        header = ["NRRD0004", f"type: {kind}", f"dimension: {values.ndim}", f"sizes: {sizes}", "endian: little",
                  "encoding: raw"]
        return self.write("a.nrrd", "\n".join([*header, *lines, "\n"]), values.tobytes())

    def test_a_list_is_grey_frames_or_volumes(self):
        for kind, count, place in ("uint8", 3, 3), ("int16", 3, 3), ("float32", 2, 1), ("uint8", 4, 0):
            volumes = noise((count, 5, 6, 8), kind)
            kinds = ["domain"] * 3
            kinds.insert(3 - place, "list")
            name = self.nrrd(np.moveaxis(volumes, 0, place), "kinds: " + " ".join(kinds))
            self.assertIn(f"{count} volumes", self.expect(name, volumes[0]))
        frames = noise((4, 6, 8), "float32")
        for kinds in "list domain domain", "time space space", "quaternion domain domain":
            self.expect(self.nrrd(np.moveaxis(frames, 0, 2), f"kinds: {kinds}"), frames)

    def test_a_colour_on_any_axis(self):
        picture = noise((6, 8, 3), "uint8")
        self.expect(self.nrrd(picture, "kinds: RGB-color domain domain"), picture, colour=True)
        self.expect(self.nrrd(np.moveaxis(picture, 2, 0), "kinds: domain domain RGB-color"), picture, colour=True)
        field = noise((5, 6, 8, 3), "float32")
        self.expect(self.nrrd(field, "kinds: vector domain domain domain"), field, colour=True)

    def test_an_nrrd_keeps_its_place_in_each_space(self):
        for space, signs, axes in ("RAS", [1, 1, 1], "xy"), ("LAS", [-1, 1, 1], "xz"), ("LPS", [-1, -1, 1], "yz"):
            x, y, z, origin = ("({},{},{})".format(*column * signs) for column in AFFINE[:3].T)
            lines = f"space: {space}", f"space origin: {origin}"
            name = self.nrrd(VOLUME, *lines, f"space directions: {x} {y} {z}")
            self.assertEqual(self.expect_places(name, VOLUME, AFFINE, axes=axes).header.get_xyzt_units()[0], "mm")
        name = self.nrrd(np.stack([VOLUME, ~VOLUME], -1), *lines, f"space directions: none {x} {y} {z}",
                         'space units: "cm" "cm" "cm"')
        moved = np.diag([10, 10, 10, 1]) @ AFFINE @ nibabel.affines.from_matvec(np.eye(3), [0, 0, 2])
        self.expect_places(name, VOLUME[2:], moved, "--slices", "2..4")
        name = self.nrrd(VOLUME, "spacings: 1 -2 3", "axis mins: 5 6 7", "centers: node node cell")
        self.expect_places(name, VOLUME, nibabel.affines.from_matvec(np.diag([-1.0, 2, 3]), [-5, -6, 8.5]))

    def test_an_nrrd_keeps_its_units(self):
        for units, zooms, unit in ((("mm", "mm", "mm"), (1, 0.5, 2), "mm"), (("", "", ""), (1, 0.5, 2), "unknown"),
                                   (("um", "nm", "mm"), (0.001, 0.5, 2000), "micron")):
            header = self.written(self.nrrd(VOLUME, "spacings: 0.5 1 2", 'units: "{}" "{}" "{}"'.format(*units))).header
            np.testing.assert_allclose(header.get_zooms(), zooms, rtol=1e-6)
            self.assertEqual((header.get_xyzt_units()[0], header["sform_code"]), (unit, 0))

    def test_a_metaimage_keeps_its_place_and_rescale(self):
        header = ("ObjectType = Image\nNDims = 3\nDimSize = 8 6 5\nElementSpacing = 0.5 1 2\nOffset = -90 126 -72\n"
                  "TransformMatrix = -0.6 -0.8 0 0.8 -0.6 0 0 0 1\nElementToIntensityFunctionSlope = 2\n"
                  "ElementToIntensityFunctionOffset = -5\nElementType = MET_SHORT\nElementDataFile = LOCAL\n")
        self.expect_places(self.write("a.mha", header, VOLUME.tobytes()), 2.0 * VOLUME - 5, AFFINE, axes="xz")


class Pictures(ImageCase):
    def expect_spacing(self, name, zooms, unit, *words):
        header = self.written(name, *words).header
        np.testing.assert_allclose(header.get_zooms(), zooms, rtol=1e-6)
        self.assertEqual(header.get_xyzt_units()[0], unit)

    def test_a_stack_keeps_its_spacing(self):
        values = noise((5, 6, 8), "uint16")
        tifffile.imwrite(self.folder / "a.tif", values, imagej=True, resolution=(4, 2),
                         metadata=dict(axes="ZYX", unit="um", spacing=3))
        self.clferry("transpose", "a.tif", "b.tif", "--axes", "xz")
        with tifffile.TiffFile(self.folder / "b.tif") as file:
            np.testing.assert_array_equal(file.asarray(), values.T)
            pixels = tifffile.xml2dict(file.ome_metadata)["OME"]["Image"]["Pixels"]
            self.assertEqual((pixels["PhysicalSizeZ"], pixels["PhysicalSizeZUnit"]), (0.25, "µm"))
            np.testing.assert_allclose(file.pages[0].resolution, (1e4 / 3, 1e4 / 0.5), rtol=1e-6)
        self.clferry("transpose", "a.tif", "two.tif", "--slices", "1..2")
        np.testing.assert_array_equal(tifffile.imread(self.folder / "two.tif"), values[1:3].swapaxes(1, 2))
        self.expect_spacing("b.tif", (0.25, 0.5, 3), "micron", "--axes", "xz")
        tifffile.imwrite(self.folder / "a.ome.tif", values, metadata=dict(
            axes="ZYX", PhysicalSizeX=2, PhysicalSizeY=3, PhysicalSizeZ=500, PhysicalSizeZUnit="nm"))
        self.expect_spacing("a.ome.tif", (3, 2, 0.5), "micron")

    def test_a_picture_keeps_its_resolution(self):
        tifffile.imwrite(self.folder / "a.tif", noise((6, 8), "uint8"), resolution=(254, 127), resolutionunit="inch")
        for name in "b.tif", "b.png":
            self.clferry("transpose", "a.tif", name)
            self.expect_spacing(name, (0.1, 0.2), "mm")
        tifffile.imwrite(self.folder / "a.tif", noise((6, 8), "uint8"), resolution=(72, 72), resolutionunit="inch")
        self.expect_spacing("a.tif", (1, 1), "unknown")

    def test_the_signed_values_of_imagej(self):
        tifffile.imwrite(self.folder / "a.tif", (VOLUME.astype("int32") + 32768).astype("uint16"), imagej=True,
                         metadata=dict(axes="ZYX", cf=0, c0=-32768, c1=1))
        self.expect("a.tif", VOLUME.astype("float32"))

    def test_deep_and_premultiplied_colour(self):
        picture = noise((6, 8, 4), "uint16")
        tifffile.imwrite(self.folder / "a.tif", picture, photometric="rgb", extrasamples=["assocalpha"])
        self.assertIn("multiplied by their alpha", self.expect("a.tif", picture, colour=True))
        self.assertIn("multiplied by their alpha", self.clferry("transpose", "a.tif", "a.png", status=2).said)


if __name__ == "__main__":
    unittest.main()

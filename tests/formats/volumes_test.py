"""Volumes in the files that NumPy, nibabel and tifffile write, and in hand-made ones."""

import gzip
import unittest
import zlib

import nibabel
import numpy as np
import tifffile

from images import ImageCase, noise

VOLUME = noise((7, 13, 25))


class NumPy(ImageCase):
    def save(self, values):
        np.save(self.folder / "a.npy", values)
        return "a.npy"

    def test_every_type_order_and_swap(self):
        for kind in "uint8", "int8", "uint32", "int32", "float16", "float64":
            self.expect(self.save(noise((5, 9), kind)), noise((5, 9), kind))
        self.expect(self.save(np.asfortranarray(VOLUME.astype(">i2"))), VOLUME[2:5], "--slices", "2..4")
        for axes, pair in ("xz", (0, 2)), ("yz", (0, 1)):
            self.clferry("transpose", self.save(VOLUME), "b.npy", "--axes", axes)
            np.testing.assert_array_equal(np.load(self.folder / "b.npy"), VOLUME.swapaxes(*pair))
        self.expect("a.npy", VOLUME[3].astype("float32"), "--slices", "3", "--pixel", "f32")

    def test_colour_and_a_fourth_dimension(self):
        picture = noise((6, 5, 3), "uint8")
        self.assertIn("--pixel rgb8", self.expect(self.save(picture), picture, colour=True))
        self.assertEqual(self.expect("a.npy", picture, "--pixel", "rgb8", colour=True), "")
        self.expect("a.npy", picture, "--pixel", "u8")
        self.assertIn("2 volumes", self.expect(self.save(np.stack([VOLUME, ~VOLUME])), VOLUME))

    def test_64_bit_integers_are_read_where_they_fit(self):
        labels = noise((3, 4, 5), "int32")
        self.assertIn("held as i32", self.expect(self.save(labels.astype("int64")), labels))
        self.expect(self.save(np.asfortranarray(labels.astype(">i8"))), labels[1:], "--slices", "1..2")
        self.expect(self.save(labels.astype("uint32").astype("uint64")), labels.astype("uint32"))
        tifffile.imwrite(self.folder / "a.tif", labels.astype("int64"), photometric="minisblack")
        self.expect("a.tif", labels)
        nibabel.Nifti1Image(labels.T.astype("int64"), None, dtype="int64").to_filename(self.folder / "a.nii")
        self.expect("a.nii", labels)
        for value in 2 ** 31, -2 ** 31 - 1, 2 ** 40:
            self.assertIn(f"value {value} does not fit", self.refusal(self.save(np.int64([[1, value]]))))
        tifffile.imwrite(self.folder / "a.tif", np.int64([[1, 2 ** 40]]))
        self.assertIn("does not fit", self.refusal("a.tif"))

    def test_refusals(self):
        self.assertIn("cut short", self.refusal(self.cut(self.save(VOLUME))))
        self.assertIn("from 0 to 6", self.refusal("a.npy", "--slices", "7"))
        self.assertIn("u8 cannot hold", self.refusal("a.npy", "--pixel", "u8"))
        self.assertIn("PNG cannot hold a volume", self.clferry("transpose", "a.npy", "b.png", status=2).said)
        self.assertIn("not plain numbers", self.refusal(self.save(VOLUME.astype("complex64"))))
        self.assertIn("no pixels", self.refusal(self.save(np.zeros((0, 4), "uint8"))))


class Nifti(ImageCase):
    def save(self, name, values, kind=nibabel.Nifti1Image):
        image = kind(values.T, np.diag([0.5, 0.75, 2.5, 1]))
        image.header.set_xyzt_units("mm")
        image.header.set_slope_inter(2, -1024)
        image.to_filename(self.folder / name)
        return name

    def test_stored_values_in_every_form(self):
        self.expect(self.save("a.nii", VOLUME), VOLUME, "--stored")
        self.expect(self.save("b.nii.gz", VOLUME, nibabel.Nifti2Image), VOLUME[4], "--slices", "4", "--stored")
        self.expect(self.save("c.hdr", VOLUME, nibabel.Nifti1Pair), VOLUME, "--stored")
        holes = np.where(VOLUME > 0, VOLUME, np.nan).astype("float32")
        self.assertIn("3 volumes", self.expect(self.save("d.nii", np.stack([holes, holes + 1, holes + 2])), 2 * holes - 1024))

    def test_the_spacing_is_swapped_with_the_axes(self):
        for name in "out.nii", "out.nii.gz":
            self.clferry("transpose", self.save("a.nii", VOLUME), name, "--axes", "yz")
            image = nibabel.load(self.folder / name)
            self.assertEqual(image.header.get_zooms(), (0.5, 2.5, 0.75))
            self.assertEqual(image.header.get_xyzt_units()[0], "mm")
            np.testing.assert_array_equal(image.get_fdata().T, 2.0 * VOLUME.swapaxes(0, 1) - 1024)

    def test_refusals(self):
        for name in "a.nii", "b.nii.gz":
            self.assertIn("cut short", self.refusal(self.cut(self.save(name, VOLUME))))
        self.save("c.hdr", VOLUME, nibabel.Nifti1Pair)
        (self.folder / "c.img").unlink()
        self.assertIn("'c.img' is missing", self.refusal("c.hdr"))
        axes = nibabel.cifti2.cifti2_axes
        voxels = axes.BrainModelAxis.from_mask(np.ones((2, 3, 4)), "thalamus_left", np.eye(4))
        for rows in axes.SeriesAxis(0, 1, 7), axes.ScalarAxis(["depth"]), voxels:
            nibabel.Cifti2Image(noise((len(rows), 24), "float32"), (rows, voxels)).to_filename(self.folder / "matrix.nii")
            self.assertIn("CIFTI", self.refusal("matrix.nii"))
        header = bytearray((self.folder / "a.nii").read_bytes())
        header[42:48] = np.int16([30000] * 3).tobytes()
        (self.folder / "huge.nii").write_bytes(header)
        self.assertIn("over clferry's limit", self.refusal("huge.nii"))


class Headers(ImageCase):
    META = "ObjectType = Image\nNDims = 3\nDimSize = 25 13 7\nElementSpacing = 1 2 3\nElementType = MET_SHORT\n"
    NRRD = "NRRD0004\ntype: short\ndimension: 3\nsizes: 25 13 7\nspacings: 1 2 3\n"

    def test_metaimage_and_nrrd(self):
        little, big = VOLUME.tobytes(), VOLUME.astype(">i2").tobytes()
        packed = zlib.compress(little)
        self.write("data.raw", "", big)
        files = [
            self.write("a.mha", self.META + "ElementDataFile = LOCAL\n", little),
            self.write("b.mha", self.META + f"CompressedData = True\nCompressedDataSize = {len(packed)}\nElementDataFile = LOCAL\n", packed),
            self.write("c.nrrd", self.NRRD + "endian: big\nencoding: raw\n\n", big),
            self.write("d.nrrd", self.NRRD + "endian: little\nencoding: gzip\n\n", gzip.compress(little))]
        apart = [
            self.write("e.mhd", (self.META + "ElementByteOrderMSB = True\nElementDataFile = data.raw\n").replace("\n", "\r\n")),
            self.write("f.nhdr", self.NRRD + "endian: big\nencoding: raw\ndata file: data.raw\n")]
        for name in files + apart:
            self.expect(name, VOLUME[1:], "--slices", "1..6")
        for name in files:
            self.assertIn("cut short", self.refusal(self.cut(name)))
        (self.folder / "data.raw").unlink()
        for name in apart:
            self.assertIn("'data.raw' is missing", self.refusal(name))
        for name in "a.mha", "c.nrrd":
            self.clferry("transpose", name, "out.nii", "--axes", "xz")
            self.assertEqual(nibabel.load(self.folder / "out.nii").header.get_zooms(), (3, 2, 1))

    def test_pgm(self):
        values = noise((4, 6), "uint16")
        self.expect(self.write("a.pgm", "P5\n# A remark\n6 4\n65535\n", values.astype(">u2").tobytes()), values)
        self.expect(self.write("b.pgm", "P2 2 1 15\n3 15\n"), np.uint8([[3, 15]]))
        self.assertIn("cut short", self.refusal(self.cut("a.pgm")))

    def test_the_images_of_one_pgm_are_a_volume_if_they_are_alike(self):
        def stack(name, header, images):
            return self.write(name, "", b"".join(header + image for image in images))

        grey, colour = noise((3, 4, 6), "uint16"), noise((2, 4, 6, 3), "uint8")
        self.expect(stack("a.pgm", b"P5 6 4 65535\n", [each.astype(">u2").tobytes() for each in grey]), grey)
        self.expect("a.pgm", grey[1:], "--slices", "1..2")
        self.expect(stack("b.ppm", b"P6 6 4 255\n", [each.tobytes() + b"\n" for each in colour]), colour, colour=True)
        self.expect(stack("c.pgm", b"P2 2 1 15\n", [b"3 15\n\n", b"4 5\n"]), np.uint8([[[3, 15]], [[4, 5]]]))
        self.expect(stack("d.pbm", b"P4 9 1\n", [b"\0\0", b"\xff\x80"]), np.uint8([[[1] * 9], [[0] * 9]]))
        self.assertIn("cut short", self.refusal(self.cut("a.pgm", 0.9)))
        for second, cause in (("P5 1 2 255\nab", "1×2"), ("P5 2 1 127\nab", "2×1 with 1 channel of 0 to 127"),
                              ("P6 2 1 255\nabcdef", "2×1 with 3 channels")):
            self.assertIn("the first is 2×1 with 1 channel of 0 to 255, and number 2 is " + cause,
                          self.refusal(self.write("e.pgm", "P5 2 1 255\nab" + second)))

    def test_raw_data(self):
        self.expect(self.write("a.raw", "", VOLUME.tobytes()), VOLUME[5:], "--size", "25x13x7", "--pixel", "i16", "--slices", "5..6")
        self.assertIn("25×13×7 i16", self.refusal("a.raw", "--size", "25x13", "--pixel", "i16"))


class Tiff(ImageCase):
    def save(self, values, name="a.tif", **how):
        tifffile.imwrite(self.folder / name, values, **how)
        return name

    def test_a_stack_is_transposed_whole_but_for_a_png(self):
        self.assertIn("--slices all", self.clferry("transpose", self.save(VOLUME.astype("uint16")), "a.png").said)
        self.assertIn("--pixel f32", self.expect(self.save(VOLUME, compression="zlib"), VOLUME))
        self.expect("a.tif", VOLUME[2:4], "--slices", "2..3")
        self.clferry("transpose", "a.tif", "b.tif", "--slices", "all", "--axes", "xz")
        np.testing.assert_array_equal(tifffile.imread(self.folder / "b.tif"), VOLUME.swapaxes(0, 2))
        self.assertIn("cut short", self.refusal(self.cut("a.tif"), "--slices", "all"))

    def test_the_first_channel_and_time_of_a_hyperstack(self):
        whole = noise((2, 5, 3, 6, 7), "uint16")
        for name, how in ("a.tif", dict(imagej=True)), ("b.tif", dict(imagej=True, truncate=True, byteorder=">")), ("c.ome.tif", {}):
            self.save(whole, name, metadata={"axes": "TZCYX"}, photometric="minisblack", **how)
            self.assertIn("6 volumes", self.expect(name, whole[0, :, 0], "--slices", "all"))
        self.save(whole, "d.ome.tif", metadata={"axes": "TCZYX"}, photometric="minisblack")
        self.expect("d.ome.tif", whole[0, 0], "--slices", "all")
        self.expect(self.save(whole[0], photometric="minisblack"), whole[0, 0], "--slices", "all")
        self.assertIn("cut short", self.refusal(self.cut("b.tif", 0.4), "--slices", "all"))

    def test_a_stack_keeps_its_values_and_its_palette(self):
        values, palette = noise((5, 6, 7), "uint8"), noise((3, 256), "uint16")
        self.assertIn("no palette", self.expect(self.save(values, photometric="palette", colormap=palette), values))
        self.clferry("transpose", "a.tif", "b.tif")
        with tifffile.TiffFile(self.folder / "b.tif") as file:
            np.testing.assert_array_equal(file.asarray(), values.swapaxes(1, 2))
            np.testing.assert_array_equal(file.pages[4].colormap, palette)
        self.save(values[0], photometric="palette", colormap=palette, metadata=None)
        self.expect("a.tif", palette.T[values[0]], colour=True)
        self.save(values[1], photometric="palette", colormap=~palette, metadata=None, append="force")
        self.assertIn("its page 1 has another palette", self.refusal("a.tif"))

    def test_pages_of_two_sizes(self):
        self.save(VOLUME[0], metadata=None)
        self.save(VOLUME[0, 1:], metadata=None, append="force")
        self.assertIn("its page 1 is 25×12", self.refusal("a.tif", "--slices", "all"))
        self.expect("a.tif", VOLUME[0, 1:], "--slices", "1")


if __name__ == "__main__":
    unittest.main()

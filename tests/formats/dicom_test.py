"""DICOM that pydicom writes and GDCM's tool compresses. Its patient is a mark that must go nowhere."""

import csv
import io
import json
import unittest

import nibabel
import numpy as np
import pydicom
import tifffile

from images import ImageCase, noise

MARK = "PRIVATE4711"
VOLUME = noise((6, 40, 24)) >> 4
AXIAL, SAGITTAL = [1, 0, 0, 0, 1, 0], [0, 1, 0, 0, 0, -1]


def item(**tags):
    entry = pydicom.Dataset()
    entry.update(tags)
    return [entry]


def affine(origin, step, orientation=AXIAL):
    """NIfTI's, for the spacing that `save` states."""
    matrix = np.eye(4)
    matrix[:3] = np.transpose([np.multiply(orientation[:3], 0.25), np.multiply(orientation[3:], 0.5), step, origin])
    return np.diag([-1, -1, 1, 1]) @ matrix


class Dicom(ImageCase):
    def save(self, name, values, place=None, series="1.2.3", **tags):
        file = pydicom.Dataset()
        file.file_meta = pydicom.dataset.FileMetaDataset()
        file.file_meta.TransferSyntaxUID = pydicom.uid.ExplicitVRLittleEndian
        file.is_little_endian, file.is_implicit_VR = True, False
        bits = 8 * values.itemsize
        file.update(dict(
            SOPClassUID=pydicom.uid.CTImageStorage, SOPInstanceUID=pydicom.uid.generate_uid(entropy_srcs=[name]),
            SeriesInstanceUID=series, PatientName=MARK, PatientID=MARK, SeriesDescription=MARK,
            Rows=values.shape[-2], Columns=values.shape[-1], SamplesPerPixel=1, PhotometricInterpretation="MONOCHROME2",
            BitsAllocated=bits, BitsStored=bits, HighBit=bits - 1, PixelRepresentation=int(values.dtype.kind == "i"),
            PixelSpacing=[0.5, 0.25], PixelData=values.tobytes()) | tags)
        if place is not None:
            # The slices' normal is the patient's x.
            file.ImageOrientationPatient, file.ImagePositionPatient = [0, 1, 0, 0, 0, 1], [place, 3, -place]
        (self.folder / name).parent.mkdir(exist_ok=True)
        file.save_as(self.folder / name, write_like_original=False)
        return name

    def series(self, **tags):
        """Neither the names nor the numbers are in the order of the places."""
        for number, z in enumerate([3, 0, 5, 1, 4, 2]):
            self.save(f"scan/IM{number}", VOLUME[z], 2.5 * z - 7, InstanceNumber=number, **tags)
        (self.folder / "scan/notes.txt").write_text("No image.")
        (self.folder / "scan/LOCKFILE").touch()
        return "scan"

    def axial(self, name, z, **tags):
        """A slice of VOLUME, 2 mm from the next."""
        place = dict(ImagePositionPatient=[-20, -30, 2 * z], ImageOrientationPatient=AXIAL, InstanceNumber=z + 2)
        return self.save(name, tags.pop("values", VOLUME[z % 6]), **place | tags)

    def stack(self, folder="scan"):
        for z in range(6):
            self.axial(f"{folder}/IM{z}", z)
        return folder

    def test_a_slice_has_its_stored_values_in_every_lossless_compression(self):
        self.assertIn("no spacing", self.expect(self.save("a.dcm", VOLUME[0]), VOLUME[0]))
        for scheme in "jpeg", "jpegls", "j2k", "rle", "deflated", "implicit":
            self.run_words("gdcmconv", f"--{scheme}", "a.dcm", f"{scheme}.dcm")
            self.expect(f"{scheme}.dcm", VOLUME[0])
            self.assertRegex(self.refusal(self.cut(f"{scheme}.dcm", 0.85)), "cut short|damaged")
        self.assertIn("cut short", self.refusal(self.cut("a.dcm")))

    def test_frames_and_planes_of_colour(self):
        self.expect(self.save("a.dcm", VOLUME, NumberOfFrames=6), VOLUME[2:], "--slices", "2..5")
        planes = noise((3, 6, 8), "uint8")
        self.save("b.dcm", planes, SamplesPerPixel=3, PlanarConfiguration=1, PhotometricInterpretation="RGB")
        self.expect("b.dcm", np.moveaxis(planes, 0, 2), colour=True)

    def test_a_folder_is_read_in_spatial_order(self):
        self.expect(self.series(RescaleSlope=1, RescaleIntercept=-1024), VOLUME, "--stored")
        self.clferry("transpose", "scan/", "out.nii", "--axes", "xz")
        image = nibabel.load(self.folder / "out.nii")
        self.assertEqual(image.header.get_zooms(), (2.5, 0.5, 0.25))
        np.testing.assert_array_equal(image.get_fdata(), VOLUME - 1024.0)
        self.save("scan/later", ~VOLUME[1], -4.5, InstanceNumber=9)
        self.assertIn("2 volumes", self.expect("scan", VOLUME - 1024))
        (self.folder / "scan/IM5").unlink()
        self.assertIn("not evenly spaced", self.expect("scan", np.delete(VOLUME, 2, 0) - 1024))

    def test_a_slice_that_does_not_belong_stays_out(self):
        localizer = ["ORIGINAL", "PRIMARY", "LOCALIZER"]
        for tags in (
                dict(ImageOrientationPatient=SAGITTAL, ImagePositionPatient=[0, -30, 8], ImageType=localizer),
                dict(ImageOrientationPatient=SAGITTAL, ImagePositionPatient=[-12, -30, 8]),
                dict(ImageOrientationPatient=[0, 1, 0, -1, 0, 0], ImagePositionPatient=[-20, -30, 12]),
                dict(ImageType=localizer), dict(PixelSpacing=[1, 1]),
                dict(ImageOrientationPatient=None, values=VOLUME[0, 3:])):
            self.axial("scan/A", -1, **dict(values=~VOLUME[0]) | tags)
            self.expect_places(self.stack(), VOLUME, affine([-20, -30, 0], [0, 0, 2]))
            self.assertIn("1 slice left out, in 'A'", self.said)
        self.axial("two/A", 0)
        self.axial("two/B", 1, ImageOrientationPatient=SAGITTAL)
        self.assertIn("do not share one orientation", self.refusal("two"))

    def test_a_later_echo_does_not_fill_a_gap_in_the_first(self):
        for z in range(6):
            self.axial(f"scan/A{z}", z, values=~VOLUME[z], EchoNumbers=2, InstanceNumber=1)
        self.assertIn("2 volumes", self.expect(self.stack(), VOLUME))
        (self.folder / "scan/IM2").unlink()
        self.expect("scan", np.delete(VOLUME, 2, 0))
        self.assertIn("not evenly spaced; take an even run", self.clferry("transpose", "scan", "a.nii", status=2).said)
        self.expect_places("scan", VOLUME[3:], affine([-20, -30, 6], [0, 0, 2]), "--slices", "2..4")

    def test_each_slice_has_its_own_real_values(self):
        slopes, intercepts = np.array([0.5, 1, 2, 4, 8, 1e-3]), np.array([0, 0, -7, 0, 0, 3])
        real = VOLUME * slopes[:, None, None] + intercepts[:, None, None]
        for z in range(6):
            self.axial(f"pet/IM{z}", z, RescaleSlope=slopes[z], RescaleIntercept=intercepts[z])
        self.expect("pet", real.astype("float32"))
        self.expect_places("pet", real[2], affine([-20, -30, 4], [0, 0, 1]), "--slices", "2")
        frames = [item(PlanePositionSequence=item(ImagePositionPatient=[-3 * z, 5, 7]),
                       PixelValueTransformationSequence=item(RescaleSlope=slopes[z], RescaleIntercept=intercepts[z]))[0]
                  for z in range(6)]
        self.save("enhanced.dcm", VOLUME, NumberOfFrames=6, PerFrameFunctionalGroupsSequence=frames,
                  SharedFunctionalGroupsSequence=item(PlaneOrientationSequence=item(ImageOrientationPatient=SAGITTAL)))
        self.expect_places("enhanced.dcm", real, affine([0, 5, 7], [-3, 0, 0], SAGITTAL), axes="yz")

    def test_a_table_of_real_values_is_applied(self):
        table = noise((1000,), "uint16")
        entry = pydicom.Dataset()
        entry.add_new("LUTDescriptor", "SS", [1000, -300, 16])
        entry.add_new("LUTData", "OW", table.tobytes())
        self.expect(self.save("a.dcm", VOLUME[0], ModalityLUTSequence=[entry]), table[np.clip(VOLUME[0] + 300, 0, 999)])

    def test_a_tilted_gantry_keeps_its_shear(self):
        tilted = [1, 0, 0, 0, 0.96, -0.28]
        for z in range(6):
            self.axial(f"scan/IM{z}", z, ImageOrientationPatient=tilted)
        self.expect_places("scan", VOLUME, affine([-20, -30, 0], [0, 0, 2], tilted), axes="xz")

    def test_a_dose_keeps_its_scale_and_its_offsets(self):
        dose = noise((4, 6, 8), "uint16")
        for start, step in (0, 3), (10, 3), (0, -2.5):
            self.axial("dose.dcm", 5, values=dose, SOPClassUID=pydicom.uid.RTDoseStorage, NumberOfFrames=4,
                       DoseGridScaling=0.001, GridFrameOffsetVector=[start + step * z for z in range(4)])
            image = self.expect_places("dose.dcm", dose * 0.001, affine([-20, -30, 10], [0, 0, step]))
            self.assertEqual((image.get_data_dtype(), image.header.get_zooms()[2]), ("uint16", abs(step)))

    def test_the_spacing_of_a_projection(self):
        for tag in "ImagerPixelSpacing", "NominalScannedPixelSpacing", "ImagePlanePixelSpacing":
            header = self.written(self.save("a.dcm", VOLUME[0], PixelSpacing=None, **{tag: [0.125, 0.25]})).header
            self.assertEqual((header.get_zooms(), header.get_xyzt_units()[0]), ((0.125, 0.25), "mm"))
        self.assertEqual(self.written(self.save("a.dcm", VOLUME[0], ImagerPixelSpacing=[3, 3])).header.get_zooms(), (0.5, 0.25))

    def test_colours_are_those_that_the_file_means(self):
        indexes, palette = noise((6, 8), "uint8"), noise((3, 256), "uint8")
        tables = {}
        for name, entries in zip(("Red", "Green", "Blue"), palette):
            for part, kind, value in ("Descriptor", "US", [256, 0, 16]), ("Data", "OW", (entries * np.uint16(257)).tobytes()):
                key = f"{name}PaletteColorLookupTable{part}"
                tables[key] = pydicom.DataElement(key, kind, value)
        file = pydicom.dcmread(self.folder / self.save("a.dcm", indexes))
        file.PhotometricInterpretation = "PALETTE COLOR"
        for element in tables.values():
            file.add(element)
        file.save_as(self.folder / "a.dcm")
        self.expect("a.dcm", palette.T[indexes], colour=True)
        self.save("b.dcm", np.uint8([[[76, 90]], [[85, 128]], [[255, 128]]]), SamplesPerPixel=3, PlanarConfiguration=1,
                  PhotometricInterpretation="YBR_FULL")
        self.expect("b.dcm", np.uint8([[[254, 0, 0], [90, 90, 90]]]), colour=True)
        self.clferry("transpose", self.save("c.dcm", indexes, PhotometricInterpretation="MONOCHROME1"), "c.tif")
        with tifffile.TiffFile(self.folder / "c.tif") as written:
            self.assertEqual(written.pages[0].photometric, tifffile.PHOTOMETRIC.MINISWHITE)

    def test_a_compression_that_cannot_be_decoded_is_named(self):
        file = pydicom.dcmread(self.folder / self.save("a.dcm", VOLUME[0]))
        file.file_meta.TransferSyntaxUID = "1.2.840.10008.1.2.4.100"
        file.PixelData = pydicom.encaps.encapsulate([b"\xff\x4f\xff\x51" + bytes(60)])
        file.save_as(self.folder / "a.dcm", write_like_original=False)
        whole = (self.folder / "a.dcm").read_bytes()
        for syntax, name in ("201", "High-Throughput JPEG 2000"), ("203", "High-Throughput"), ("110", "JPEG XL"), ("107", "video"):
            (self.folder / "a.dcm").write_bytes(whole.replace(b"10008.1.2.4.100", b"10008.1.2.4." + syntax.encode()))
            self.assertIn(name, self.refusal("a.dcm"))

    def test_a_slice_is_named_wherever_it_is_cut(self):
        last = self.folder / self.stack() / "IM5"
        whole = last.read_bytes()
        tags = len(whole) - VOLUME[0].nbytes
        for length in *range(0, tags, 43), tags - 12, tags - 13, tags, len(whole) - 20:
            last.write_bytes(whole[:length])
            self.assertRegex(self.refusal("scan"), "'IM5'.* (cut short|damaged)", length)

    def test_a_folder_that_is_not_one_whole_series(self):
        self.series()
        self.save("scan/other", VOLUME[0], 0, series="1.2.4")
        said = self.refusal("scan")
        self.assertIn("2 series (6 slices such as 'IM0', 1 slice such as 'other')", said)
        self.assertNotIn(MARK, said)
        self.save("scan/other", VOLUME[0, 2:], 8)
        self.assertIn("'other': its size", self.refusal("scan"))
        (self.folder / self.cut(self.save("other", VOLUME[0], 8))).replace(self.folder / "scan/other")
        self.assertRegex(self.refusal("scan"), "'other'.* cut short")
        (self.folder / "empty").mkdir()
        self.assertIn("no DICOM image", self.refusal("empty"))

    def test_no_tag_reaches_an_output_and_the_name_and_preview_only_if_asked_for(self):
        (self.folder / self.series()).rename(self.folder / "Surname")
        for words in [], ["--private"], ["--show-medical"]:
            shown = "--show-medical" in words
            done = self.clferry("run", "copy/enqueue", "--input", "Surname", "--iterations", "1", "-o", "run.jsonl", *words,
                                SPDLOG_LEVEL="trace")
            self.clferry("export", "run.jsonl", "--html", "run.html", "--csv", "run.csv", "--svg", "run.svg")
            texts = {name: (self.folder / f"run.{name}").read_text() for name in ("jsonl", "html", "csv", "svg")}
            for text in done.stdout, *texts.values():
                self.assertNotIn(MARK, text + done.stderr)
                self.assertEqual("Surname" in text, shown)
            pictures = [event for event in map(json.loads, texts["jsonl"].splitlines()) if event["event"] == "picture"]
            self.assertEqual([bool(each["preview"]) for each in pictures], [shown] * 2)
            row = next(csv.DictReader(io.StringIO(texts["csv"])))
            self.assertEqual((row["case_id"], row["depth"], row["bytes"]), ("copy/enqueue:24x40x6:i16", "6", str(2 * VOLUME.nbytes)))


if __name__ == "__main__":
    unittest.main()

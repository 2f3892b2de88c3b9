"""DICOM that pydicom writes and GDCM's tool compresses. Its patient is a mark that must go nowhere."""

import csv
import io
import json
import unittest

import nibabel
import numpy as np
import pydicom

from images import ImageCase, noise

MARK = "PRIVATE4711"
VOLUME = noise((6, 40, 24)) >> 4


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
            PixelSpacing=[0.5, 0.25], RescaleSlope=1, RescaleIntercept=-1024, PixelData=values.tobytes()) | tags)
        if place is not None:
            # The slices' normal is the patient's x.
            file.ImageOrientationPatient, file.ImagePositionPatient = [0, 1, 0, 0, 0, 1], [place, 3, -place]
        (self.folder / name).parent.mkdir(exist_ok=True)
        file.save_as(self.folder / name, write_like_original=False)
        return name

    def series(self):
        """Neither the names nor the numbers are in the order of the places."""
        for number, z in enumerate([3, 0, 5, 1, 4, 2]):
            self.save(f"scan/IM{number}", VOLUME[z], 2.5 * z - 7, InstanceNumber=number)
        (self.folder / "scan/notes.txt").write_text("No image.")
        return "scan"

    def test_a_slice_has_its_stored_values_in_every_lossless_compression(self):
        self.assertEqual(self.expect(self.save("a.dcm", VOLUME[0]), VOLUME[0]), "")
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
        self.assertEqual(self.expect(self.series(), VOLUME), "")
        self.clferry("transpose", "scan/", "out.nii", "--axes", "xz")
        image = nibabel.load(self.folder / "out.nii")
        self.assertEqual(image.header.get_zooms(), (2.5, 0.5, 0.25))
        np.testing.assert_array_equal(image.get_fdata(), VOLUME - 1024.0)
        self.save("scan/later", ~VOLUME[1], -4.5, InstanceNumber=9)
        self.assertIn("2 volumes", self.expect("scan", VOLUME))
        (self.folder / "scan/IM5").unlink()
        self.assertIn("not evenly spaced", self.expect("scan", np.delete(VOLUME, 2, 0)))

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

    def test_no_tag_reaches_an_output_and_private_keeps_the_name_and_preview_out(self):
        (self.folder / self.series()).rename(self.folder / "Surname")
        for words in [], ["--private"]:
            done = self.clferry("run", "copy/enqueue", "--input", "Surname", "--iterations", "1", "-o", "run.jsonl", *words,
                                SPDLOG_LEVEL="trace")
            self.clferry("export", "run.jsonl", "--html", "run.html", "--csv", "run.csv", "--svg", "run.svg")
            texts = {name: (self.folder / f"run.{name}").read_text() for name in ("jsonl", "html", "csv", "svg")}
            for text in done.stdout, *texts.values():
                self.assertNotIn(MARK, text + done.stderr)
                self.assertEqual("Surname" in text, not words)
            pictures = [event for event in map(json.loads, texts["jsonl"].splitlines()) if event["event"] == "picture"]
            self.assertEqual([bool(each["preview"]) for each in pictures], [not words] * 2)
            row = next(csv.DictReader(io.StringIO(texts["csv"])))
            self.assertEqual((row["case_id"], row["depth"], row["bytes"]), ("copy/enqueue:24x40x6:i16", "6", str(2 * VOLUME.nbytes)))


if __name__ == "__main__":
    unittest.main()

"""A medical file's name and preview are in no output unless the user asks."""

import json
import unittest

import nibabel
import numpy as np

from tracing import TRACED
from workplace import META, NRRD, QUICK, TUNE, VOLUME, Workplace

RUN = "run", "copy/enqueue", *QUICK, "--input"


class Privacy(Workplace):
    def setUp(self):
        super().setUp()
        (self.folder / "series").rename(self.folder / "Surname")
        nibabel.Nifti1Image(VOLUME[0].T, np.eye(4)).to_filename(self.folder / "Surname.nii.gz")

    def shown(self, *words):
        """Whether the name is anywhere, and whether the run has a preview."""
        done = self.clferry(*words, "-o", "r.jsonl", "--csv", "r.csv")
        texts = [done.stdout, self.read("r.jsonl").decode(), self.read("r.csv").decode()]
        pictures = [event for event in map(json.loads, texts[1].splitlines()) if event["event"] == "picture"]
        self.assertTrue(pictures)
        return any("Surname" in text for text in texts), any(each["preview"] for each in pictures)

    def test_each_medical_format_is_private(self):
        self.write("Surname.mhd", META + "ct.raw\n")
        self.write("Surname-nrrd", NRRD.encode() + b"\n" + VOLUME.tobytes())
        self.write("Surname.1", self.read("Surname/IM0"))
        for name in "Surname", "Surname.1", "Surname.nii.gz", "Surname.mhd", "Surname-nrrd":
            self.assertEqual(self.shown(*RUN, name), (False, False), name)

    def test_the_user_chooses_otherwise(self):
        self.write("Surname.npy", self.read("flat.npy"))
        self.assertEqual(self.shown(*RUN, "Surname", "--show-medical"), (True, True))
        self.assertEqual(self.shown(*RUN, "Surname.npy"), (True, True))
        self.assertEqual(self.shown(*RUN, "Surname.npy", "--private"), (False, False))
        self.refused("excludes", *RUN, "Surname", "--private", "--show-medical")

    def test_so_is_what_a_kernel_reads_by_itself(self):
        table = *TUNE, "--size", "16x8", "--arg", "tab=Surname.nii.gz"
        self.assertEqual(self.shown(*table), (False, False))
        self.assertEqual(self.shown(*table, "--show-medical"), (False, True))
        self.write("own.toml", 'source = "scale.cl"\n[buffer.in]\nholds = "frame"\nstart = "Surname.nii.gz"\n')
        own = "kernel", "own.toml", "--local", "driver", *QUICK, "--arg", "tab=1"
        self.assertEqual(self.shown(*own), (False, False))
        self.assertEqual(self.shown(*own, "--show-medical"), (True, True))

    def test_a_traced_programs_command_line_names_no_medical_file(self):
        words = "Surname", "--in=Surname/IM0", "Surname-out.nii", "flat.npy"
        answer = self.trace("-o", "t.cltrace", "--", "sh", "-c", 'test -d "$1" && "$0" launches 2', TRACED, *words)
        self.assertEqual(answer["program"].count("private image"), 3)
        self.assertIn("flat.npy", answer["program"])
        self.assertNotIn(b"Surname", self.read("t.cltrace") + self.read("answer.json"))

    def test_nor_does_a_script_on_the_command_line(self):
        script = """: Surname/IM0 'Surname Given.nii' --in=Surname Surname\\ Given.dcm >/dev/null; "$0" launches 2"""
        answer = self.trace("-o", "t.cltrace", "--", "sh", "-c", script, TRACED)
        self.assertEqual(answer["program"].count("private image"), 4)
        self.assertIn('>/dev/null; "$0" launches 2', answer["program"])
        self.assertNotIn(b"Surname", self.read("t.cltrace") + self.read("answer.json"))


if __name__ == "__main__":
    unittest.main()

"""A folder with a user's files in it: volumes of each format, a kernel, a run and a trace."""

import shutil

import nibabel
import numpy as np
import pydicom

from tracing import FIXTURES, Case

VOLUME = np.arange(2 * 8 * 16, dtype="float32").reshape(2, 8, 16)
META = "ObjectType = Image\nNDims = 3\nDimSize = 16 8 2\nElementType = MET_FLOAT\nElementDataFile = "
NRRD = "NRRD0004\ntype: float\ndimension: 3\nsizes: 16 8 2\nendian: little\nencoding: raw\n"
KERNEL = """#include "parts/outer.h"
kernel void scale(global const float* in, global const float* tab, global float* out, int width) {
  const int at = get_global_id(1) * width + get_global_id(0);
  out[at] = in[at] * tab[0] * GAIN;
}
"""
QUICK = "--iterations", "1"
TUNE = "kernel", "scale.cl", "--local", "driver", *QUICK


class Workplace(Case):
    def setUp(self):
        super().setUp()
        self.write("ct.raw", VOLUME.tobytes())
        for z, values in enumerate(VOLUME):
            self.write(f"z{z}.raw", values.tobytes())
            self.write_slice(f"series/IM{z}", z)
        self.write("ct.mhd", META + "ct.raw\n")
        self.write("list.mhd", META + "LIST\nz0.raw\nz1.raw\n")
        self.write("pattern.mhd", META + "z%d.raw 0 1 1\n")
        self.write("ct.nhdr", NRRD + "data file: ct.raw\n")
        self.write("list.nhdr", NRRD + "data file: LIST\nz0.raw\nz1.raw\n")
        self.write("pattern.nhdr", NRRD + "data file: z%d.raw 0 1 1\n")
        nibabel.Nifti1Pair(VOLUME.T, np.eye(4)).to_filename(self.folder / "pair.hdr")
        np.save(self.folder / "flat.npy", VOLUME[0])
        self.write("gains.raw", np.ones(128, "float32").tobytes())
        self.write("scale.cl", KERNEL)
        self.write("parts/outer.h", '#include "inner.h"\n')
        self.write("parts/inner.h", "#define GAIN 1\n")
        self.write("pipeline.py", "print('mine')\n")
        shutil.copy(FIXTURES / "format-1.jsonl", self.folder / "a.jsonl")
        shutil.copy(FIXTURES / "trace-1.cltrace", self.folder / "b.cltrace")

    def write(self, name, content):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def write_slice(self, name, z):
        file = pydicom.Dataset()
        file.file_meta = pydicom.dataset.FileMetaDataset()
        file.file_meta.TransferSyntaxUID = pydicom.uid.ExplicitVRLittleEndian
        file.is_little_endian, file.is_implicit_VR = True, False
        file.update(dict(
            SOPClassUID=pydicom.uid.CTImageStorage, SOPInstanceUID=f"1.2.3.{z}", SeriesInstanceUID="1.2.3", Rows=8,
            Columns=16, SamplesPerPixel=1, PhotometricInterpretation="MONOCHROME2", BitsAllocated=16, BitsStored=16,
            HighBit=15, PixelRepresentation=0, ImageOrientationPatient=[1, 0, 0, 0, 1, 0],
            ImagePositionPatient=[0, 0, z], PixelData=VOLUME[z].astype("uint16").tobytes()))
        (self.folder / name).parent.mkdir(exist_ok=True)
        file.save_as(self.folder / name, write_like_original=False)

    def everything(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def refused(self, cause, *words):
        """That the command says so, and changes nothing."""
        before = self.everything()
        self.assertIn(cause, self.clferry(*words, status=2).said, words)
        self.assertEqual(self.everything(), before, words)

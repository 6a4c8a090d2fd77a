"""Runs the `rescue` command on files that real programs wrote."""

import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[3]
# Turns a hang into a failure. It is no measure of speed.
PATIENCE = 300


class Rescue:
    def __init__(self, program):
        self.program = program

    def run(self, *args, stdin=b""):
        line = [self.program, *map(str, args)]
        done = subprocess.run(line, input=stdin, capture_output=True, timeout=PATIENCE)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def __call__(self, *args, stdin=b"", warning=None):
        code, out, err = self.run(*args, stdin=stdin)
        assert code == 0 and (warning in err if warning else not err), err
        return out

    def field(self, *args, **options):
        return np.loadtxt(io.StringIO(self("field", *args, **options)), ndmin=2)

    def refusal(self, *args, stdin=b""):
        code, out, err = self.run(*args, stdin=stdin)
        assert (code, out, err.count("\n")) == (2, "", 1), err
        return err


class Gdal:
    def __call__(self, program, *args):
        line = [program, *map(str, args)]
        return subprocess.run(line, check=True, stdout=subprocess.PIPE, timeout=PATIENCE).stdout

    def write(self, name, bands, *options, transform=(500, 30, 0, 9000, 0, -30)):
        """Has GDAL write an array, or a stack of them, as a raster."""
        bands = np.array(bands, "<f8", ndmin=3)
        _, rows, cols = bands.shape
        bands.tofile("bands.raw")
        sources = "".join(
            f'<VRTRasterBand dataType="Float64" band="{band + 1}" subClass="VRTRawRasterBand">'
            '<SourceFilename relativeToVRT="1">bands.raw</SourceFilename>'
            f"<ImageOffset>{band * rows * cols * 8}</ImageOffset><ByteOrder>LSB</ByteOrder>"
            "</VRTRasterBand>"
            for band in range(len(bands))
        )
        Path("bands.vrt").write_text(
            f'<VRTDataset rasterXSize="{cols}" rasterYSize="{rows}">'
            f"<GeoTransform>{','.join(map(str, transform))}</GeoTransform>{sources}</VRTDataset>"
        )
        self("gdal_translate", "-q", *options, "bands.vrt", name)

    def info(self, name):
        return json.loads(self("gdalinfo", "-json", name))

    def read(self, name):
        """The first band, with infinity for no data."""
        exact = ["--config", "AAIGRID_DATATYPE", "Float64"]
        self("gdal_translate", "-q", *exact, "-of", "ENVI", "-ot", "Float64", name, "read.raw")
        info = self.info(name)
        values = np.fromfile("read.raw").reshape(info["size"][::-1])
        return np.where(values == info["bands"][0]["noDataValue"], np.inf, values)


@pytest.fixture(scope="session")
def rescue():
    """The program that `RESCUE` names, or else the one that Cargo builds."""
    if "RESCUE" in os.environ:
        return Rescue(Path(os.environ["RESCUE"]).resolve())
    # As a test target it shares the build of `cargo test`.
    build = ["cargo", "test", "--no-run", "--test", "maps", "--message-format=json"]
    messages = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    programs = (json.loads(line).get("executable") for line in messages.splitlines())
    return Rescue(next(it for it in programs if it and Path(it).stem == "rescue"))


@pytest.fixture(scope="session")
def gdal():
    if not shutil.which("gdal_translate"):
        assert "CI" not in os.environ, "CI must have GDAL's programs"
        pytest.skip("needs GDAL's programs on PATH")
    return Gdal()


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

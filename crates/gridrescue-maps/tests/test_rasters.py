"""Rasters that GDAL wrote give scikit-image's distances, and GDAL reads the results in place."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from skimage.graph import MCP_Geometric

UTM = ["-a_srs", "EPSG:32614"]
ALBERS = "+proj=aea +lat_1=20 +lat_2=50 +datum=WGS84"
SOURCE = ["--from", "3,4"]


def terrain(no_data=np.inf, whole=False):
    """Costs with free cells and walls, in a shape that leaves every tile and strip a remainder."""
    random = np.random.default_rng(1)
    costs = random.integers(0, 100, (75, 45)) if whole else random.random((75, 45), np.float32) * 9
    costs = np.where(random.random(costs.shape) < 0.15, no_data, costs.astype(float))
    costs[3, 4] = 1
    return costs


def expected(costs, sampling=(30, 30)):
    return MCP_Geometric(costs, sampling=sampling).find_costs([(3, 4)])[0]


def creation(options):
    return [word for option in options.split() for word in ("-co", option)]


@pytest.mark.parametrize(
    ("kind", "no_data", "options"),
    [
        ("Byte", 255, ""),
        ("Byte", 255, "COMPRESS=PACKBITS BLOCKYSIZE=7"),
        ("Byte", 200, "COMPRESS=LZW PREDICTOR=2 TILED=YES BLOCKXSIZE=32 BLOCKYSIZE=16"),
        ("Byte", 255, "PHOTOMETRIC=MINISWHITE"),
        ("UInt16", 65535, "COMPRESS=DEFLATE PREDICTOR=2 ENDIANNESS=BIG"),
        ("Int16", -32768, "COMPRESS=LZW TILED=YES"),
        ("Int32", -2147483648, "BIGTIFF=YES ENDIANNESS=BIG"),
        ("UInt32", 4294967295, "BIGTIFF=YES COMPRESS=LZW"),
        ("Float32", -9999, "COMPRESS=DEFLATE PREDICTOR=3 TILED=YES BLOCKXSIZE=32 BLOCKYSIZE=32"),
        ("Float32", -3.4028234663852886e38, "COMPRESS=LZW PREDICTOR=2"),
        ("Float32", -9999.9, "ENDIANNESS=BIG"),
        ("Float32", -1, "COMPRESS=ZSTD PREDICTOR=3"),
        ("Float32", np.nan, "COMPRESS=LZW PREDICTOR=3"),
        ("Float64", -1, "COMPRESS=LZW PREDICTOR=3 TILED=YES BIGTIFF=YES"),
    ],
)
def test_a_geotiff_gives_the_distances_of_scikit_image(rescue, gdal, kind, no_data, options):
    whole = not kind.startswith("Float")
    flags = ["-ot", kind, "-a_nodata", no_data, *UTM, *creation(options)]
    gdal.write("a.tif", terrain(no_data, whole), *flags)
    assert_allclose(rescue.field("a.tif", *SOURCE), expected(terrain(whole=whole)), rtol=1e-9)


@pytest.mark.parametrize("options", ["", "INTERLEAVE=BAND TILED=YES", "COMPRESS=LZW PREDICTOR=2"])
@pytest.mark.parametrize("kind", ["UInt16", "Float32"])
def test_only_the_first_band_counts(rescue, gdal, kind, options):
    costs = terrain(7, whole=True)
    gdal.write("a.TIFF", [costs, costs + 1, costs * 2], "-ot", kind, *creation(options))
    assert_allclose(rescue.field("a.TIFF", *SOURCE, warning="3 bands"), expected(costs), rtol=1e-9)


@pytest.mark.parametrize("predictor", [1, 2, 3])
def test_long_lzw_streams_in_interleaved_tiles(rescue, gdal, predictor):
    costs = np.random.default_rng(3).integers(1, 4, (300, 530)).astype(float)
    options = creation(f"COMPRESS=LZW PREDICTOR={predictor} TILED=YES")
    gdal.write("a.tif", [costs, costs.cumsum(axis=1)], "-ot", "Float32", *options)
    assert_allclose(rescue.field("a.tif", *SOURCE, warning="2 bands"), expected(costs), rtol=1e-9)


def test_a_colour_table_does_not_hide_the_numbers(rescue):
    costs = terrain(7, whole=True)
    picture = Image.fromarray(costs.astype(np.uint8))
    picture.putpalette(list(range(255, -1, -1)) * 3)
    picture.save("a.tif")
    assert_allclose(rescue.field("a.tif", *SOURCE), expected(costs, (1, 1)), rtol=1e-9)


def test_the_missing_tiles_of_a_sparse_file_are_walls(rescue, gdal):
    costs = terrain()
    costs[16:48, 16:32] = np.inf
    options = creation("SPARSE_OK=YES TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16")
    gdal.write("a.tif", np.where(np.isinf(costs), -1, costs), "-a_nodata", -1, *options)
    piped = rescue.field("-", "--format", "tif", *SOURCE, stdin=Path("a.tif").read_bytes())
    assert_allclose(piped, expected(costs), rtol=1e-9)


@pytest.mark.parametrize(
    ("name", "transform", "options"),
    [
        ("a.tif", (500, 25, 0, 9000, 0, -40), UTM),
        ("a.tif", (-500.5, 30, 0, -90, 0, -30), [*UTM, "-mo", "AREA_OR_POINT=Point"]),
        ("a.tif", (500, 30, 0, 9000, 0, 30), UTM),
        ("a.tif", (500, 30, 0, 9000, 0, -30), ["-of", "COG", "-a_srs", "+proj=moll +lon_0=7"]),
        ("a.tif", (500, 30, 0, 9000, 0, -30), ["-a_srs", "EPSG:8857"]),
        ("a.tif", (500, 30, 0, 9000, 0, -30), [*UTM, *creation("PROFILE=BASELINE")]),
        ("a.GeoTIFF", (500, 30, 0, 9000, 0, -30), ["-of", "GTiff", *UTM]),
        ("a.asc", (500, 0.5, 0, 9000, 0, -0.5), []),
        ("a.asc", (-500, 25, 0, 9000, 0, -40), []),
    ],
)
def test_results_lie_where_their_input_does(rescue, gdal, name, transform, options):
    gdal.write(name, terrain(-9999), "-a_nodata", -9999, *options, transform=transform)
    left, width, _, top, _, height = transform
    start = f"{left + 4.9 * width},{top + 3.1 * height}"
    distances = expected(terrain(), (abs(height), width))

    rescue("field", name, "--xy", "--from", start, "-o", "out.tif")
    assert_allclose(gdal.read("out.tif"), distances, rtol=1e-9)
    before, after = gdal.info(name), gdal.info("out.tif")
    assert_allclose(after["geoTransform"], transform)
    assert after.get("coordinateSystem") == before.get("coordinateSystem")

    # An ASCII grid always has north up.
    is_in_keys = UTM[1] in options and "PROFILE=BASELINE" not in options
    loss = "cannot keep this raster's coordinate system" if is_in_keys else None
    rescue("field", name, "--xy", "--from", start, "-o", "out.asc", warning=loss)
    assert_allclose(gdal.read("out.asc"), distances[:: 1 if height < 0 else -1], rtol=1e-9)
    north_up = (left, width, 0, max(top, top + 75 * height), 0, -abs(height))
    assert_allclose(gdal.info("out.asc")["geoTransform"], north_up)


@pytest.mark.parametrize("out", ["out.tif", "out.asc"])
def test_labels_are_no_data_where_nothing_is_reached(rescue, gdal, out):
    gdal.write("a.tif", [[1, 1, 1, 1, 1, np.nan, 1]])
    rescue("field", "a.tif", "--from", "0,0", "0,3", "--labels", "-o", out)
    assert_array_equal(gdal.read(out), [[0, 0, 1, 1, 1, np.inf, np.inf]])


def test_gdal_finds_a_route_in_its_coordinate_system(rescue, gdal):
    gdal.write("a.tif", np.ones((3, 3)), *UTM)
    rescue("route", "a.tif", "--from", "0,0", "--to", "0,2", "-o", "out.geojson")
    found = gdal("ogrinfo", "-al", "out.geojson").decode()
    assert "UTM zone 14N" in found and "LINESTRING (515 8985,545 8985,575 8985)" in found
    assert json.loads(Path("out.geojson").read_text())["features"][0]["properties"]["cost"] == 60


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.tif", ["-a_srs", "ESRI:54009"]),
        ("a.tif", ["-a_srs", "EPSG:8857"]),
        ("a.asc", UTM),
        ("a.asc", ["-a_srs", ALBERS]),
    ],
)
def test_a_system_without_a_code_is_carried(rescue, gdal, name, options):
    gdal.write(name, np.ones((3, 3)), *options)
    rescue("route", name, "--from", "0,0", "--to", "0,2", "-o", "out.geojson")
    for out in ("out.tif", "out.asc"):
        rescue("field", name, "--from", "0,0", "-o", out)
    # GDAL reads no WKT 2 from a .prj.
    outputs = ["out.geojson", "out.tif"] + ["out.asc"] * ("EPSG:8857" not in options)
    systems = {gdal("gdalsrsinfo", "-o", "proj4", it) for it in (name, *outputs)}
    assert len(systems) == 1 and b"+units=m" in systems.pop()


def test_a_route_is_never_left_to_be_taken_for_degrees(rescue, gdal):
    route = ["--from", "0,0", "--to", "0,2", "-o", "out.geojson"]
    gdal.write("a.tif", np.ones((3, 3)), "-a_srs", ALBERS)
    assert ".csv" in rescue.refusal("route", "a.tif", *route)
    assert not Path("out.geojson").exists()
    gdal.write("a.tif", np.ones((3, 3)))
    rescue("route", "a.tif", *route)
    assert b"WGS 84" not in gdal("ogrinfo", "-al", "out.geojson")


@pytest.mark.parametrize("out", ["out.tif", "out.asc"])
def test_gdal_shows_nothing_of_an_older_run(rescue, gdal, out):
    gdal.write("a.tif", np.ones((8, 8)), *UTM)
    loss = "coordinate system" if out == "out.asc" else None
    rescue("field", "a.tif", *SOURCE, "-o", out, warning=loss)
    gdal("gdaladdo", "-ro", out, 2)
    gdal("gdalinfo", "-stats", out)
    assert {"overviews", "maximum"} <= gdal.info(out)["bands"][0].keys()
    rescue("field", "a.tif", "--from", "0,0", "-o", out, warning=loss)
    assert gdal.info(out)["files"] == [out]


@pytest.mark.parametrize(
    ("name", "transform", "options", "cause"),
    [
        ("a.tif", (7, 1, 0, 50, 0, -1), ["-a_srs", "+proj=longlat +R=3396190"], "degrees"),
        ("a.tif", (7, 0.0417, 0, 50, 0, -0.0417), [], "degrees"),
        ("a.tif", (500, 24, 18, 9000, 18, -24), UTM, "rotated"),
    ],
)
def test_cells_without_a_plain_size_need_one_given(rescue, gdal, name, transform, options, cause):
    gdal.write(name, terrain(7), *options, transform=transform)
    refusal = rescue.refusal("field", name, *SOURCE)
    assert cause in refusal and "--cell-size" in refusal
    x, y = np.reshape(transform, (2, 3)) @ (1, 4.5, 3.5)
    rescue("field", name, "--xy", "--from", f"{x},{y}", "--cell-size", "90,60", "-o", "out.tif")
    assert_allclose(gdal.read("out.tif"), expected(terrain(7), (90, 60)), rtol=1e-9)
    assert_allclose(gdal.info("out.tif")["geoTransform"], transform)


@pytest.mark.parametrize("options", ["COMPRESS=LERC", "COMPRESS=JPEG"])
def test_what_is_not_read_is_refused_with_a_fix(rescue, gdal, options):
    gdal.write("a.tif", np.ones((16, 16)), "-ot", "Byte", *creation(options))
    assert "gdal_translate" in rescue.refusal("field", "a.tif", *SOURCE)


def follow_advice(gdal, refusal, name):
    """Runs the GDAL command that a refusal quotes, which writes OUT.tif."""
    gdal(*(name if word == "IN" else word for word in refusal.split("`")[1].split()))


BASELINE = creation("PROFILE=BASELINE")
NO_NOTES = ["--config", "GDAL_PAM_ENABLED", "NO"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.tif", ["-ot", "Byte"]),
        ("a.tif", ["-ot", "Int16", "-a_srs", "EPSG:32633+5773"]),
        ("a.tif", ["-ot", "Float32", *creation("PROFILE=GeoTIFF")]),
        ("a.asc", ["-ot", "Byte"]),
    ],
)
def test_a_scale_applies_to_the_costs_and_not_to_the_result(rescue, gdal, name, options):
    flags = ["-a_nodata", 200, "-a_scale", 0.1, "-a_offset", 5, *options]
    gdal.write(name, terrain(200, whole=True), *flags)
    rescue("field", name, *SOURCE, "-o", "out.tif")
    assert_allclose(gdal.read("out.tif"), expected(terrain(whole=True) * 0.1 + 5), rtol=1e-9)
    assert not {"scale", "offset"} & gdal.info("out.tif")["bands"][0].keys()


def test_a_stray_byte_hides_nothing_in_the_metadata(rescue, gdal):
    costs = terrain(7, whole=True)
    gdal.write("a.tif", costs, "-a_scale", 0.5, "-mo", "PLACE=K_ln")
    Path("a.tif").write_bytes(Path("a.tif").read_bytes().replace(b"K_ln", "Köln".encode("latin-1")))
    assert_allclose(rescue.field("a.tif", *SOURCE), expected(costs * 0.5), rtol=1e-9)


@pytest.mark.parametrize(
    "options",
    [
        ["-mo", "NODATA_VALUES=200"],
        ["-mo", "NODATA_VALUES=200", *creation("PROFILE=GeoTIFF")],
        ["-a_nodata", 200, *creation("PROFILE=GeoTIFF")],
        ["-a_nodata", 200, *BASELINE],
    ],
)
def test_no_data_is_found_wherever_gdal_notes_it(rescue, gdal, options):
    gdal.write("a.tif", terrain(200, whole=True), "-ot", "Byte", *options)
    assert_allclose(rescue.field("a.tif", *SOURCE), expected(terrain(whole=True)), rtol=1e-9)


@pytest.mark.parametrize("name", ["a.tif", "a.asc"])
def test_degrees_are_found_in_the_notes_beside_a_raster(rescue, gdal, name):
    gdal.write(name, np.ones((9, 9)), transform=(7, 1, 0, 50, 0, -1))
    system = gdal("gdalsrsinfo", "-o", "wkt1", "EPSG:4326").decode()
    Path(f"{name}.aux.xml").write_text(f"<PAMDataset><SRS>{system}</SRS></PAMDataset>")
    assert rescue.field(name, *SOURCE)[4, 4] == pytest.approx(111_150, rel=1e-3)


@pytest.mark.parametrize("notes", ["<PAMDataset><SRS>", "<a>" * 100_000], ids=["cut", "deep"])
def test_damaged_notes_are_refused(rescue, gdal, notes):
    gdal.write("a.tif", np.ones((9, 9)))
    Path("a.tif.aux.xml").write_text(notes)
    assert ".aux.xml" in rescue.refusal("field", "a.tif", *SOURCE)


MAPINFO = """!table
!version 300

Definition Table
  File "a.tif"
  Type "RASTER"
  (500,9000) (0,0) Label "1",
  (800,9000) (10,0) Label "2",
  (500,8700) (0,10) Label "3"
  CoordSys NonEarth Units "m"
"""


def test_an_unread_place_is_refused_with_a_fix_that_works(rescue, gdal):
    gdal.write("a.tif", terrain(7), *BASELINE, *NO_NOTES)
    Path("a.tab").write_text(MAPINFO)
    follow_advice(gdal, rescue.refusal("field", "a.tif", *SOURCE), "a.tif")
    assert_allclose(rescue.field("OUT.tif", *SOURCE), expected(terrain(7)), rtol=1e-9)


@pytest.mark.parametrize("name", ["a.vrt", "a.nc", "a.img", "a.gpkg"])
def test_another_format_is_refused_with_a_fix_that_works(rescue, gdal, name):
    gdal.write(name, terrain(7), "-ot", "Float32", *UTM)
    follow_advice(gdal, rescue.refusal("field", name, *SOURCE), name)
    assert_allclose(rescue.field("OUT.tif", *SOURCE), expected(terrain(7)), rtol=1e-9)


def test_a_world_file_places_a_tiff(rescue, gdal):
    gdal.write("a.tif", terrain(7), *creation("PROFILE=BASELINE TFW=YES"), *NO_NOTES)
    assert_allclose(
        rescue.field("a.tif", "--xy", "--from", "621,8909"), expected(terrain(7)), rtol=1e-9
    )


@pytest.mark.parametrize(
    "options",
    [
        ["-b", 1, "-mask", 2, "--config", "GDAL_TIFF_INTERNAL_MASK", "YES"],
        ["-b", 1, "-mask", 2, "--config", "GDAL_TIFF_INTERNAL_MASK", "NO"],
        ["-b", 1, "-mask", 2, "-of", "COG", "-co", "BLOCKSIZE=32"],
        creation("ALPHA=YES COMPRESS=LZW PREDICTOR=2"),
        creation("ALPHA=YES INTERLEAVE=BAND BLOCKYSIZE=8"),
        ["-mo", "NODATA_VALUES=200 0"],
    ],
)
def test_masks_and_alpha_are_walls(rescue, gdal, options):
    costs = terrain(200, whole=True)
    gdal.write("a.tif", [costs, 255 * (costs != 200)], "-ot", "Byte", *options)
    found = rescue.field("a.tif", *SOURCE, warning="2 bands" if "-mo" in options else None)
    assert_allclose(found, expected(terrain(whole=True)), rtol=1e-9)


@pytest.mark.parametrize(
    ("kind", "bits"), [("Byte", 1), ("Byte", 3), ("UInt16", 11), ("UInt16", 15), ("Float32", 16)]
)
def test_cells_may_have_any_number_of_bits(rescue, gdal, kind, bits):
    costs = terrain(7, whole=True) * 19 % 2 ** min(bits, 11)
    gdal.write("a.tif", costs, "-ot", kind, *creation(f"NBITS={bits} COMPRESS=DEFLATE"))
    assert_allclose(rescue.field("a.tif", *SOURCE), expected(costs), rtol=1e-9)


@pytest.mark.parametrize("mark", ["-1.#INF", "1.#QNAN", "-nan(ind)", "null", ""])
def test_no_data_has_many_spellings(rescue, gdal, mark):
    gdal.write("a.tif", terrain(-np.inf if "INF" in mark else np.nan), "-a_nodata", 123456789)
    spelt = mark.encode().ljust(9, b"\0")
    Path("a.tif").write_bytes(Path("a.tif").read_bytes().replace(b"123456789", spelt))
    assert_allclose(rescue.field("a.tif", *SOURCE), expected(terrain()), rtol=1e-9)
    if mark:
        header = f"ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 5\nNODATA_value {mark}\n"
        Path("a.asc").write_text(f"{header}1 1 {mark}")
        assert rescue("field", "a.asc", "--from", "0,0") == "0\t5\tinf\n"


def test_a_colour_picture_needs_a_legend(rescue):
    Image.fromarray(np.uint8([[[11, 94, 51], [0, 0, 255]]])).save("a.tif")
    assert "--legend '#0b5e33=" in rescue.refusal("field", "a.tif", "--from", "0,0")
    assert (
        rescue("field", "a.tif", "--from", "0,0", "--legend", "#00f=5", "--legend", "else=1")
        == "0\t3\n"
    )


def test_what_is_said_of_other_bands_is_no_obstacle(rescue, gdal):
    costs = terrain(7, whole=True)
    gdal.write("a.tif", [costs] * 4, "-ot", "UInt16")
    Path("a.tif.aux.xml").write_text(
        '<PAMDataset><PAMRasterBand band="2"><Scale>0.5</Scale></PAMRasterBand></PAMDataset>'
    )
    assert_allclose(rescue.field("a.tif", *SOURCE, warning="4 bands"), expected(costs), rtol=1e-9)


@pytest.mark.parametrize("name", ["a.tif", "a.asc"])
def test_files_beside_a_raster_that_change_nothing_are_no_obstacle(rescue, gdal, name):
    world_file = creation("TFW=YES") if name == "a.tif" else []
    gdal.write(name, terrain(-9999), "-a_nodata", -9999, "-a_scale", 1, *UTM, *world_file)
    gdal("gdalinfo", "-stats", "-hist", name)
    assert Path(f"{name}.aux.xml").exists()
    assert_allclose(rescue.field(name, *SOURCE), expected(terrain()), rtol=1e-9)


def test_a_damaged_geotiff_is_never_a_crash(rescue, gdal):
    gdal.write("a.tif", terrain(7)[:20, :20], "-ot", "Float32", *UTM, "-co", "COMPRESS=LZW")
    whole, random = Path("a.tif").read_bytes(), np.random.default_rng(2)
    Path("a.tif").write_bytes(whole[:-500])
    assert "cut short" in rescue.refusal("field", "a.tif", *SOURCE)
    for place in range(4, 300, 2):
        Path("a.tif").write_bytes(whole[:place] + random.bytes(1) + whole[place + 1 :])
        code, _, err = rescue.run("field", "a.tif", *SOURCE)
        assert code in (0, 2), f"byte {place}: {err}"


def test_a_damaged_count_of_bands_is_named_and_no_room_is_made_for_it(rescue):
    tags = {256: 9000, 257: 9000, 258: 8, 262: 1, 273: 8, 277: 60_000, 278: 9000, 279: 1}
    entries = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items())
    Path("a.tif").write_bytes(b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4))
    assert "too many bands" in rescue.refusal("field", "a.tif", *SOURCE)

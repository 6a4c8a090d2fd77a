"""An analyst's jobs, by the command: degrees, slope, 16 moves, and ends from files."""

import json
import math
import re
import subprocess
from pathlib import Path

import numpy as np
import pyproj
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import dok_array
from scipy.sparse.csgraph import dijkstra

RANDOM = np.random.default_rng(7)
COSTS = np.where(RANDOM.random((24, 36)) < 0.1, np.nan, RANDOM.uniform(1, 9, (24, 36)))
COSTS[3, 4] = COSTS[20, 30] = COSTS[10, 1] = 1
HEIGHTS = RANDOM.integers(-9, 9, COSTS.shape)
DEGREES = {"transform": (7, 0.5, 0, 66, 0, -0.25)}
UTM = ["-a_srs", "EPSG:32632"]
IN_UTM = {"transform": (500_000, 30, 0, 5_000_000, 0, -30)}
FACTORS = {
    "tobler": lambda s: math.exp(3.5 * abs(s + 0.05) - 0.175),
    "langmuir": lambda s: 1 + (6 if s > 0 else 1.9998 if s >= -0.2125 else -1.9998) * s / 0.72,
    "pairs.csv": lambda s: np.interp(s, [-0.3, 0, 0.2], [2, 1, 4], np.inf, np.inf),
}


def by_scipy(costs, length, reach=1, factor=lambda s: 1, wraps=False):
    """The distances from 3,4, where `length` measures a step from a row."""
    rows, cols = costs.shape
    graph = dok_array((costs.size, costs.size))
    for row, col, down, right in np.ndindex(rows, cols, 2 * reach + 1, 2 * reach + 1):
        down, right = down - reach, right - reach
        if (
            math.gcd(down, right) == 1
            and 0 <= row + down < rows
            and (wraps or 0 <= col + right < cols)
        ):
            shares = (0, 0.3, 0.7, 1) if max(abs(down), abs(right)) == 2 else (0, 1)
            cells = [(row + round(down * it), (col + round(right * it)) % cols) for it in shares]
            run = length(row, down, right)
            slope = (HEIGHTS[cells[-1]] - HEIGHTS[cells[0]]) / run
            cost = np.mean([costs[it] for it in cells]) * run * factor(slope)
            if np.isfinite(cost):
                graph[row * cols + col, cells[-1][0] * cols + cells[-1][1]] = cost
    return dijkstra(graph, indices=3 * cols + 4).reshape(rows, cols)


def on_the_ground(system, transform):
    to_degrees = pyproj.Transformer.from_crs(system, 4326, always_xy=True).transform
    left, width, _, top, _, height = transform

    def centre(row, col):
        return to_degrees(left + (col + 2.5) * width, top + (row + 0.5) * height)

    return lambda row, down, right: pyproj.Geod(ellps="WGS84").inv(
        *centre(row, 0), *centre(row + down, right)
    )[2]


@pytest.mark.parametrize(
    ("name", "system", "transform", "moves"),
    [
        ("a.tif", "EPSG:4326", DEGREES["transform"], 8),
        ("a.asc", "EPSG:4326", (7, 0.5, 0, 66, 0, -0.5), 16),
        ("a.tif", "EPSG:4326", (-180, 10, 0, 90, 0, -7.5), 8),
        ("a.tif", "EPSG:3857", (1e6, 1e4, 0, 9e6, 0, -1e4), 8),
        ("a.asc", "EPSG:3857", (1e6, 1e4, 0, 9e6, 0, -1e4), 8),
    ],
)
def test_steps_are_as_long_as_on_the_ground(rescue, gdal, name, system, transform, moves):
    gdal.write(
        name, np.nan_to_num(COSTS, nan=-1), "-a_nodata", -1, "-a_srs", system, transform=transform
    )
    expected = by_scipy(
        COSTS, on_the_ground(system, transform), moves // 8, wraps=transform[0] == -180
    )
    assert_allclose(rescue.field(name, "--from", "3,4", "--moves", moves), expected, rtol=1e-9)


@pytest.mark.parametrize("moves", [8, 16])
@pytest.mark.parametrize("slope", FACTORS)
def test_a_slope_multiplies_each_step(rescue, gdal, slope, moves):
    Path("pairs.csv").write_text("slope;factor\n0,2;4\n-0,3;2\n0;1\n")
    transform = (7, 5e-4, 0, 66, 0, -3e-4)
    gdal.write("a.tif", COSTS, "-a_srs", "EPSG:4326", transform=transform)
    gdal.write("dem.tif", HEIGHTS, "-ot", "Int16", "-a_srs", "EPSG:4326", transform=transform)
    flags, length = (
        ["--from", "3,4", "--slope", slope, "--moves", moves],
        on_the_ground(4326, transform),
    )
    expected = by_scipy(COSTS, length, moves // 8, FACTORS[slope])
    assert_allclose(rescue.field("a.tif", "--elevation", "dem.tif", *flags), expected, rtol=1e-8)
    pace = {"tobler": 0.6 * math.exp(0.175), "langmuir": 0.72}.get(slope, 1)
    expected = by_scipy(np.full(COSTS.shape, pace), length, moves // 8, FACTORS[slope])
    assert_allclose(rescue.field("dem.tif", *flags), expected, rtol=1e-8)


def feature(id_, kind, coordinates):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "properties": {"id": id_}, "geometry": geometry}


def collection(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


CLINICS = {
    "plain.csv": b"id,lon,lat\n17,9.2,65.1\n5,22.3,60.9\n",
    "excel.csv": '\ufeffName;LATITUDE;Longitude;ID\r\n"a;\nb";65,1;9,2;17\r\n'
    "c;60,9;22,3;5\r\n;;;\r\n".encode(),
    "latin.csv": 'Clinics\n\nname,X,Y,id\nKöln,9.2,65.1,17.0\n"b, c",22.3,60.9,5.0\n'.encode(
        "latin-1"
    ),
    "cells.txt": "row\tcol\tid\n3\t4\t17\n20\t30\t5\n".encode("utf-16"),
    "points.geojson": collection(
        feature(17, "Point", [9.2, 65.1, 3]), feature(5, "Point", [22.3, 60.9])
    ).encode(),
    "patches.tif": None,
}


@pytest.mark.parametrize("name", CLINICS)
def test_ends_come_from_files_and_label_by_their_ids(rescue, gdal, name):
    gdal.write("a.tif", COSTS, "-a_srs", "EPSG:4326", **DEGREES)
    patches = np.zeros(COSTS.shape)
    patches[3, 4], patches[20, 30] = 17, 5
    gdal.write("patches.tif", patches, "-ot", "Byte", **DEGREES)
    if CLINICS[name]:
        Path(name).write_bytes(CLINICS[name])
    rescue("field", "a.tif", "--from", name, "-o", "minutes.tif", "--labels-output", "labels.tif")
    cells = ["a.tif", "--from", "3,4", "20,30"]
    assert_array_equal(gdal.read("minutes.tif"), rescue.field(*cells))
    labels = np.array([17, 5, np.inf])[rescue.field(*cells, "--labels").astype(int)]
    assert_array_equal(gdal.read("labels.tif"), labels)
    info = gdal.info("minutes.tif")
    assert info["metadata"]["IMAGE_STRUCTURE"]["COMPRESSION"] == "DEFLATE"
    assert info["geoTransform"] == list(DEGREES["transform"])
    assert (
        json.loads(rescue("route", "a.tif", "--from", name, "--to", "3,4", "--json"))["source"]
        == 17
    )


def test_points_outside_are_counted_and_swapped_axes_are_named(rescue, gdal):
    gdal.write("a.tif", COSTS, "-a_srs", "EPSG:4326", **DEGREES)
    Path("a.csv").write_text("x,y\n0,0\n9.2,65.1\n")
    code, out, err = rescue.run("field", "a.tif", "--from", "a.csv", "--labels")
    assert code == 0 and "1 of 2 points" in err and set(out.split()) == {"1", "-1"}
    Path("a.csv").write_text("y,x\n9.2,65.1\n")
    assert "swapped" in rescue.refusal("field", "a.tif", "--from", "a.csv")
    Path("a.csv").write_text("x,y,id\n9.2,65.1,9876543210\n")
    rescue("field", "a.tif", "--from", "a.csv", "--labels", "-o", "wide.tif")
    assert gdal.read("wide.tif")[3, 4] == 9876543210
    assert "same file" in rescue.refusal(
        "field", "a.tif", "--from", "a.csv", "-o", "b.tif", "--labels-output", "./b.tif"
    )
    assert "input" in rescue.refusal(
        "field", "a.tif", "--from", "a.csv", "--labels-output", "a.csv"
    )


@pytest.mark.parametrize(
    "system", ["EPSG:32632", "+proj=tmerc +lon_0=9 +x_0=500000 +k=0.9997 +datum=WGS84"]
)
@pytest.mark.parametrize("name", ["my points.csv", "points.geojson", "shapes.geojson", "other.tif"])
def test_the_advice_on_ends_works_when_followed(rescue, gdal, name, system):
    gdal.write("a.tif", np.ones((24, 36)), "-a_srs", system, **IN_UTM)
    x, y = pyproj.Transformer.from_crs(system, 4326, always_xy=True).transform(500_135, 4_999_895)
    ring = [[x + 1e-4 * a, y + 1e-4 * b] for a, b in [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]]
    Path("my points.csv").write_text(f"id,Lon,Lat\n8,{x},{y}\n")
    Path("points.geojson").write_text(collection(feature(8, "Point", [x, y])))
    Path("shapes.geojson").write_text(collection(feature(8, "Polygon", [ring])))
    gdal.write("other.tif", [[8]], "-a_srs", system, transform=(500_120, 30, 0, 4_999_910, 0, -30))
    command = rescue.refusal("field", "a.tif", "--from", name).split("`")[-2]
    subprocess.run(command, shell=True, check=True, capture_output=True)
    converted = re.search(r"OUT\.\w+", command)[0]
    assert rescue.field("a.tif", "--from", converted)[3, 4] == 0
    assert (rescue.field("a.tif", "--from", converted, "--labels") == 8).all()


def test_a_matrix_counts_a_patch_as_one_end(rescue, gdal):
    gdal.write("cover.tif", [[1, 1, 2, 1, 1, 3, 1]], "-ot", "Byte", *UTM)
    gdal.write("patches.tif", [[9, 9, 0, 4, 4, 0, 6]], "-ot", "Byte", *UTM)
    Path("costs.csv").write_text("class,cost\n1,1\n2,5\n3,wall\n")
    rescue("matrix", "cover.tif", "--legend", "costs.csv", "--from", "patches.tif", "-o", "m.csv")
    assert Path("m.csv").read_text() == "id,4,6,9\n4,0,inf,180\n6,inf,0,inf\n9,180,inf,0\n"
    assert (
        rescue("matrix", "cover.tif", "--from", "0,0", "0,1", "--to", "0,1")
        == "id\t0\n0\t30\n1\t0\n"
    )


def test_a_route_over_the_date_line_is_cut_there(rescue, gdal):
    gdal.write("a.tif", np.ones((18, 36)), "-a_srs", "EPSG:4326", transform=(0, 10, 0, 90, 0, -10))
    rescue("route", "a.tif", "--xy", "--from", "-15,5", "--to", "15,5", "-o", "way.geojson")
    assert b"MULTILINESTRING ((345 5,355 5),(5 5,15 5))" in gdal("ogrinfo", "-al", "way.geojson")


def test_at_any_angle_a_gradient_is_near_its_true_distances(rescue):
    # Where the speed grows in a straight line, routes are arcs and the time is known.
    rows, cols = np.mgrid[:300, :300]
    speed = 1 + rows / 300
    np.save("a.npy", 1 / speed)
    found = rescue.field("a.npy", "--from", "60,20", "--moves", 8, "--step", "mean", "--any-angle")
    gap = np.hypot(rows - 60, cols - 20)
    truth = 300 * np.arccosh(1 + (gap / 300) ** 2 / (2 * speed * speed[60, 20]))
    is_far = (gap > 100) & (rows < 250)
    assert_allclose(found[is_far], truth[is_far], rtol=0.005)


def test_no_line_of_slopes_is_lost_or_read_the_wrong_way_round(rescue, gdal):
    gdal.write("a.tif", [[0, 15]], *UTM)
    Path("pairs.csv").write_text("Factor,Slope\n1,0\n5,1\n")
    assert rescue.field("a.tif", "--from", "0,0", "--slope", "pairs.csv")[0, 1] == 90
    Path("pairs.csv").write_text("slope,factor\n(0.6),3\n0,1\n1,5\n")
    assert "line 2" in rescue.refusal("field", "a.tif", "--from", "0,0", "--slope", "pairs.csv")


def test_a_patch_is_drawn_as_one_territory(rescue, gdal):
    gdal.write("cover.tif", [[1] * 6], "-ot", "Byte", *UTM)
    gdal.write("patches.tif", [[9, 9, 0, 0, 4, 4]], "-ot", "Byte", *UTM)
    rescue("show", "cover.tif", "--from", "patches.tif", "--labels", "-o", "a.svg")
    assert re.findall("nearest to ([^<]*)", Path("a.svg").read_text()) == ["patch 4", "patch 9"]


@pytest.mark.parametrize("name", ["a.tif", "a.asc"])
@pytest.mark.parametrize(
    ("code", "metres"), [("2229", 304.8006), ("2263+5703", 304.8006), ("32618+6360", 1000)]
)
def test_a_walk_takes_seconds_on_a_map_in_feet(rescue, gdal, name, code, metres):
    gdal.write(name, [[7, 7]], "-a_srs", f"EPSG:{code}", transform=(6e6, 1000, 0, 2e6, 0, -1000))
    seconds = rescue.field(name, "--from", "0,0", "--slope", "langmuir")[0, 1]
    assert seconds == pytest.approx(metres * 0.72)


def test_a_unit_that_is_not_stated_is_named(rescue, gdal):
    gdal.write("a.tif", [[7, 7]], "-a_srs", "EPSG:2263", "-co", "GEOTIFF_VERSION=1.1")
    flags = ["--from", "0,0", "--slope", "langmuir"]
    rescue("field", "a.tif", *flags, warning="GEOTIFF_VERSION=1.0")
    gdal("gdal_translate", "-q", "-co", "GEOTIFF_VERSION=1.0", "a.tif", "b.tif")
    assert rescue.field("b.tif", *flags)[0, 1] == pytest.approx(30 * 0.3048006 * 0.72)


def test_what_a_raster_loses_is_named(rescue, gdal):
    gdal.write("a.tif", [[[1, 1]], [[5, 5]]], *UTM)
    code, _, err = rescue.run("field", "a.tif", "--from", "0,0", "-o", "b.asc")
    assert code == 0 and "2 bands" in err and "coordinate system" in err


@pytest.mark.parametrize(
    "name",
    [
        "http://www.opengis.net/def/crs/EPSG/0/32632",
        "urn:ogc:def:crs,crs:EPSG::32632,crs:EPSG::5703",
    ],
)
def test_geojson_may_name_the_maps_system_in_any_form(rescue, gdal, name):
    gdal.write("a.tif", [[1, 1]], *UTM, **IN_UTM)
    points = json.loads(collection(feature(1, "Point", [500_010, 4_999_990])))
    Path("a.geojson").write_text(json.dumps(points | {"crs": {"properties": {"name": name}}}))
    assert rescue.field("a.tif", "--from", "a.geojson").tolist() == [[0, 30]]

"""`gridrescue.raster` agrees with the command, and a field on Dask equals the one in memory."""

import itertools
import os
from pathlib import Path

import dask
import numpy as np
import pytest
import rioxarray
import xarray as xr
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal

from gridrescue import raster

# These come from how rioxarray and its own dependencies use each other.
pytestmark = pytest.mark.filterwarnings(
    "ignore::PendingDeprecationWarning", "ignore::DeprecationWarning"
)

RANDOM = np.random.default_rng(8)
COSTS = np.where(RANDOM.random((60, 72)) < 0.2, -1, RANDOM.integers(1, 4, (60, 72)))
COSTS[:25, :30] = COSTS[50, 60] = COSTS[58, 2] = 2
SITES = [(-160.0, 80.0), (122.0, -61.0), (-168.0, -85.0)]


def on_globe(values, crs=4326):
    coords = {"y": np.linspace(88.5, -88.5, 60), "x": np.linspace(-177.5, 177.5, 72)}
    array = xr.DataArray(values, coords, attrs={"_FillValue": -1})
    return array.rio.write_crs(crs) if crs else array


@pytest.mark.parametrize(
    "opening", [{}, {"masked": True}, {"mask_and_scale": True}, {"chunks": 25}]
)
def test_the_module_gives_what_the_command_does(rescue, gdal, opening):
    flags = ["-ot", "Int16", "-a_nodata", -1, "-a_scale", 0.5, "-a_srs", "EPSG:4326"]
    gdal.write("a.tif", COSTS, *flags, transform=(-180, 5, 0, 90, 0, -3))
    Path("sites.csv").write_text("lon,lat\n" + "".join(f"{x},{y}\n" for x, y in SITES))
    with rioxarray.open_rasterio("a.tif", **opening) as cost:
        found = raster.field(cost, SITES)
        found.distance.rio.to_raster("out.tif")
        route, matrix = raster.route(cost, SITES[0], SITES[1:]), raster.matrix(cost, SITES)
        expected = rescue.field("a.tif", "--from", "sites.csv")
        assert_allclose(found.distance.fillna(np.inf), expected, rtol=1e-12)
        assert_array_equal(
            found.source.fillna(-1), rescue.field("a.tif", "--from", "sites.csv", "--labels")
        )
    for key in ("geoTransform", "coordinateSystem"):
        assert gdal.info("out.tif")[key] == gdal.info("a.tif")[key]
    table = np.loadtxt(rescue("matrix", "a.tif", "--from", "sites.csv").splitlines()[1:])
    assert_allclose(matrix, table[:, 1:], rtol=1e-12)
    assert route.cost == pytest.approx(table[0, 2:].min()) and route.xy[0].tolist() == [
        -157.5,
        79.5,
    ]
    assert route.__geo_interface__["type"].endswith("LineString")


def test_ends_are_geometries_or_patches():
    cost = xr.DataArray(np.array([[1.0, 1, 5, 1, 1, np.nan, 1]]), dims=("y", "x"))
    patches = cost.copy(data=[[9, 9, 0, 4, 4, 0, 6]])
    assert_array_equal(raster.field(cost, patches).source, [[9, 9, 4, 4, 4, np.nan, 6]])
    assert raster.matrix(cost, patches).sel(source=9).values.tolist() == [6, np.inf, 0]
    point = {
        "type": "Feature",
        "properties": {"id": 3},
        "geometry": {"type": "Point", "coordinates": [1, 0]},
    }
    with pytest.warns(UserWarning, match="1 of 2"):
        assert raster.field(cost, [(99, 0), (1, 0)]).source[0, 0] == 1
    assert raster.field(cost, {"features": [point]}).source[0, 0] == 3
    for ends, cause in [((5, 0), "snap"), ((0, 5), "swapped"), ({"type": "Polygon"}, "rasterize")]:
        with pytest.raises(ValueError, match=cause):
            raster.field(cost, ends)


def test_a_raster_that_is_too_large_says_what_it_needs():
    huge = xr.DataArray(np.broadcast_to(np.uint8(1), (40_000, 40_000)), dims=("y", "x"))
    with pytest.raises(MemoryError, match=r"64\.0 GB.*Dask"):
        raster.field(huge, (0, 0))


@pytest.mark.parametrize(
    ("crs", "options"),
    [
        (None, {}),
        (None, {"moves": 4, "max_cost": 300, "legend": {1: 0, "else": 0.7}}),
        (4326, {"moves": 16, "cut_corners": False}),
        (4326, {"slope": "tobler", "elevation": on_globe(RANDOM.normal(0, 3000, COSTS.shape))}),
        (None, {"slope": "langmuir", "wrap": "both"}),
    ],
)
@pytest.mark.parametrize("chunks", [(13, 71), (20, 15)])
def test_a_field_in_blocks_equals_the_whole_one(crs, options, chunks):
    cost = on_globe(COSTS, crs)
    patches = cost.copy(
        data=np.where(RANDOM.random(COSTS.shape) < 0.005, RANDOM.integers(1, 9, COSTS.shape), 0)
    )
    for ends, on_wall in [(SITES, "error"), (patches, "snap"), (patches, "allow")]:
        with dask.config.set(scheduler="sync"):
            lazy = raster.field(
                cost.chunk(dict(zip("yx", chunks, strict=True))), ends, on_wall=on_wall, **options
            )
            assert lazy.distance.chunks
            xr.testing.assert_identical(
                lazy.compute(), raster.field(cost, ends, on_wall=on_wall, **options)
            )


def test_at_any_angle_blocks_converge_to_the_whole():
    cost = on_globe(COSTS, None)
    lazy = raster.field(cost.chunk(25), SITES, any_angle=True)
    assert_allclose(lazy.distance, raster.field(cost, SITES, any_angle=True).distance, rtol=1e-9)


@pytest.mark.filterwarnings("ignore")
def test_a_cluster_gives_the_same_field_though_a_worker_ends(tmp_path):
    def read(block):
        for number in itertools.count():
            try:
                (tmp_path / f"read-{number}").touch(exist_ok=False)
            except FileExistsError:
                continue
            if number == 14:
                os._exit(1)
            return block

    cost = on_globe(COSTS)
    lazy = cost.copy(data=cost.chunk(25).data.map_blocks(read, meta=COSTS[:0, :0]))
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster,
        Client(cluster),
    ):
        found = raster.field(lazy, SITES, moves=16).compute()
    assert (tmp_path / "read-15").exists()
    xr.testing.assert_identical(found, raster.field(cost, SITES, moves=16))


def plan(values, crs=32632, dims=("y", "x")):
    coords = {dims[0]: [1500.0, 500.0], dims[1]: [500.0, 1500.0]}
    array = xr.DataArray(np.array(values, float), coords)
    return array.rio.write_crs(crs) if crs else array


def test_a_walk_takes_seconds_on_a_map_in_feet():
    walk = raster.route(plan(np.ones((2, 2)), 2229), (500, 500), (1500, 500), slope="langmuir")
    assert walk.cost == pytest.approx(304.8006 * 0.72)


def test_a_disc_cuts_no_corner_unless_that_is_asked_for():
    gap = plan([[1, np.nan], [np.nan, 1]]), (500, 1500), (1500, 500)
    assert raster.route(*gap, radius=100) is None
    assert raster.route(*gap, radius=100, cut_corners=True) and raster.route(*gap)


def test_latitudes_do_not_pass_for_lengths():
    with pytest.raises(ValueError, match="write_crs"):
        raster.field(plan(np.ones((2, 2)), None, ("lat", "lon")), (500, 500))


def test_an_id_may_be_a_string_of_digits():
    def source(id_):
        point = {"type": "Point", "coordinates": (500, 500)}
        end = {"geometry": point, "properties": {"id": id_}}
        return raster.route(plan(np.ones((2, 2))), end, (500, 500)).source

    assert source("7") == 7
    with pytest.warns(UserWarning, match="numbered from 0"):
        assert source("1_12") == 0


@pytest.mark.parametrize("on_wall", ["skip", "allow", "snap"])
def test_a_matrix_of_patches_is_the_same_from_either_side(on_wall):
    cost, ids = on_globe(COSTS), np.zeros(COSTS.shape)
    ids[30:32, :9], ids[40:42, 20:29], ids[44, 50] = 1, 2, 3
    patches, options = on_globe(ids), {"step": "enter", "on_wall": on_wall}
    whole = raster.matrix(cost, patches, **options)
    one = raster.matrix(cost, patches, patches.where(patches == 2), **options)
    assert_allclose(one, whole[:, 1:2], rtol=1e-12)

"""Arrays, tables and pictures, as NumPy, pandas and Pillow save them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from PIL import Image
from skimage.graph import MCP

COSTS = np.array([[1, 7, 0, 2], [3, 0, 5, 100], [2, 4, 1, 6]])
IS_OPEN = COSTS > 0
SOURCE = ["--from", "0,0"]


def expected(costs):
    """With 4 moves, a step paying for the cell that it enters, and 0 a wall."""
    costs = np.where(costs == 0, np.inf, costs.astype(float))
    return MCP(costs, fully_connected=False).find_costs([(0, 0)])[0] - costs[0, 0]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    "dtype", ["?", "u1", "i1", "<u2", ">i2", ">u4", "<i8", "<f4", ">f4", ">f8"]
)
def test_an_array_of_any_type_and_order(rescue, dtype, order):
    costs = np.array(COSTS, dtype, order=order)
    np.save("a.npy", costs)
    assert_array_equal(rescue.field("a.npy", *SOURCE), expected(costs))


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.ones(3), "two dimensions"),
        (np.ones((2, 2, 3)), "two dimensions"),
        (np.ones((0, 2)), "no cells"),
        (np.ones((2, 2), complex), "astype"),
        (np.ones((2, 2), object), "astype"),
        (np.ones((2, 2), "f4,f4"), "astype"),
        (np.array([[1, -1]], "i1"), "add --wall -1"),
        (np.array([[1, np.nan]]), "add --wall nan"),
        (np.array([[1, 2**53 + 1]]), "2^53"),
    ],
)
def test_an_array_that_is_no_map_is_refused(rescue, array, cause):
    np.save("a.npy", array)
    assert cause in rescue.refusal("field", "a.npy", *SOURCE)


@pytest.mark.parametrize("version", [(2, 0), (3, 0)])
def test_an_array_in_a_later_version_of_the_format(rescue, version):
    with open("a.npy", "wb") as file:
        np.lib.format.write_array(file, COSTS, version)
    assert_array_equal(rescue.field("a.npy", *SOURCE), expected(COSTS))


def test_numpy_reads_a_field_back_exactly(rescue):
    np.save("a.npy", COSTS / 7)
    distances = rescue.field("a.npy", *SOURCE)
    for name in ("out.npy", "out.csv"):
        rescue("field", "a.npy", *SOURCE, "-o", name)
    assert_array_equal(np.load("out.npy"), distances)
    assert_array_equal(np.loadtxt("out.csv", delimiter=","), distances)
    rescue("field", "a.npy", *SOURCE, "--labels", "-o", "out.npy")
    assert_array_equal(np.load("out.npy"), np.where(IS_OPEN, 0, -1).astype(np.int32), strict=True)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"sep": ";", "decimal": ","},
        {"sep": "\t", "encoding": "utf-16"},
        {"index_label": "row", "quoting": 1},
        {"header": list("abcd")},
        {"header": list("abcd"), "index": False},
        {"header": list("abcd"), "index_label": False},
        {"header": False, "index": False, "float_format": "%.3f"},
    ],
)
@pytest.mark.parametrize("index", [None, list("xyz")])
def test_a_table_as_pandas_saves_it(rescue, options, index):
    pd.DataFrame(COSTS / 4, index).to_csv("a.csv", **options)
    code, out, err = rescue.run("field", "a.csv", *SOURCE)
    assert (code, "left out as headings" in err) == (0, options.get("header", True) is not False)
    assert_array_equal(np.loadtxt(out.splitlines()), expected(COSTS / 4))


@pytest.mark.parametrize(("left_out", "heading"), [("index", "row"), ("header", "column")])
def test_headings_of_plain_numbers_are_asked_about(rescue, left_out, heading):
    pd.DataFrame(COSTS).to_csv("a.csv", **{left_out: False})
    assert f"--header {heading}" in rescue.refusal("field", "a.csv", *SOURCE)
    assert_array_equal(rescue.field("a.csv", *SOURCE, "--header", heading), expected(COSTS))


def palette_with_white_first():
    picture = Image.fromarray(np.uint8(~IS_OPEN))
    picture.putpalette([255, 255, 255, 0, 0, 0])
    return picture


def choose(light, dark):
    return Image.fromarray(np.uint8(np.where(IS_OPEN[..., None], light, dark)))


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("a.png", Image.fromarray(IS_OPEN)),
        ("a.PNG", Image.fromarray(np.uint8(127 + IS_OPEN))),
        ("a.png", Image.fromarray(np.uint16(32767 + IS_OPEN))),
        ("a.png", palette_with_white_first()),
        ("a.png", choose([0, 0, 0, 0], [0, 0, 0, 255])),
        ("a.png", choose([0, 100], [0, 200])),
        ("a.pgm", Image.fromarray(np.uint8(127 + IS_OPEN))),
        ("a.pgm", Image.fromarray(np.uint16(32767 + IS_OPEN))),
    ],
)
def test_light_is_open_and_dark_is_a_wall(rescue, name, picture):
    picture.save(name)
    assert_array_equal(rescue.field(name, *SOURCE, "--pixels", "walls"), expected(IS_OPEN))
    warning = None if picture.mode in ("1", "P", "RGBA") else "much of it is grey"
    assert_array_equal(rescue.field(name, *SOURCE, warning=warning), expected(IS_OPEN))


def test_a_picture_in_shades_of_grey_gets_a_warning(rescue):
    Image.fromarray(np.uint8([[250, 130, 200, 140]])).save("a.png")
    assert "--pixels cost" in rescue.run("field", "a.png", *SOURCE)[2]
    Image.fromarray(np.uint8([[250, 255, 200, 0]])).save("a.png")
    assert rescue("field", "a.png", *SOURCE) == "0\t1\t2\tinf\n"


def test_colours_are_light_or_dark_with_a_warning_unless_there_is_a_legend(rescue):
    choose([0, 255, 0], [0, 0, 255]).save("a.png")
    code, out, err = rescue.run("field", "a.png", *SOURCE)
    assert code == 0 and "--legend '#00ff00=" in err
    assert rescue("field", "a.png", *SOURCE, "--legend", "#0f0=1", "--legend", "else=wall") == out
    assert_array_equal(np.loadtxt(out.splitlines()), expected(IS_OPEN))


@pytest.mark.parametrize("name", ["a.png", "a.pgm"])
@pytest.mark.parametrize("costs", [np.uint8(COSTS), np.uint16(300 * COSTS)])
def test_the_grey_value_can_be_the_cost(rescue, name, costs):
    Image.fromarray(costs).save(name)
    flags = ["--format", name[2:], "--pixels", "cost", *SOURCE]
    assert_array_equal(rescue.field("-", *flags, stdin=Path(name).read_bytes()), expected(costs))


@pytest.mark.parametrize("name", ["a.bmp", "a.png", "a.pgm"])
@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB"])
def test_a_robots_map_may_name_any_picture_that_its_saver_writes(rescue, name, mode):
    Image.fromarray(np.uint8(255 * IS_OPEN)).convert("L" if name == "a.pgm" else mode).save(name)
    Path("a.yaml").write_text(
        f"{{image: {name}, resolution: 1, origin: [0, 0, 0], negate: 0,"
        " free_thresh: 0.196, occupied_thresh: 0.65}"
    )
    assert_array_equal(rescue.field("a.yaml", *SOURCE, "--moves", 4), expected(IS_OPEN))


@pytest.mark.parametrize("name", ["a.jpg", "a.bmp", "a.gif", "a.pdf", "a.ppm"])
def test_another_kind_of_file_gets_the_list_of_kinds(rescue, name):
    choose([255] * 3, [0] * 3).save(name)
    assert ".npy, .csv" in rescue.refusal("route", name)

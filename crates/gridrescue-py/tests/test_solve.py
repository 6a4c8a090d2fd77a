"""Judge input, read as the command reads it."""

from pathlib import Path

import pytest

from gridrescue import solve

CASES = Path(__file__).parents[2] / "gridrescue-cli" / "tests" / "cases"
TOML = 'framing = "single"\nsources = "S"\ntargets = "G"\nno-route = "-"\ncosts = { "~" = 5 }\n'


def files(pattern):
    paths = sorted(CASES.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=[path.stem for path in paths])


@files("answers/*.in")
def test_answers_are_the_judges(path):
    lines = path.with_suffix(".out").read_text().splitlines()
    assert solve(path.read_text()) == [int(line) if line.isdigit() else None for line in lines]


@files("as-saved/*.txt")
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_sample_is_read_however_it_was_saved(path):
    assert solve(path.read_bytes()) == [13]


@files("refused/*.txt")
def test_a_fault_has_its_line_and_column(path):
    with pytest.raises(ValueError, match=r"^text:\d+:\d+: "):
        solve(path.read_bytes())


def test_a_lone_surrogate_is_a_fault_like_any_other():
    with pytest.raises(ValueError, match=r"^text:2:2: "):
        solve("1 3\na\udc80r\n")


def test_what_the_reader_repairs_is_a_warning_at_the_callers_line():
    with pytest.warns(UserWarning, match=r"^text:1: ") as caught:
        assert solve("Sample Input\n1 2\nar\n") == [1]
    assert caught[0].filename == __file__


def test_input_may_be_empty_or_many_batches_long():
    assert solve("") == []
    assert solve(bytearray(b"1 2\nar\n1 3\naxr\n" * 50_000)) == [1, 3] * 50_000


def test_a_built_in_problem_brings_its_own_rule():
    assert solve("2\n1 2\nJF\n3 3\n###\n#J.\n##F\n", problem="UVA-11624") == [1, None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_problem_may_be_a_file(tmp_path, encoding):
    path = tmp_path / "swamp.toml"
    path.write_text(TOML, encoding)
    assert solve("1 3\nS~G\n", problem=path) == solve("1 3\nS~G\n", problem=str(path)) == [6]


def test_a_bad_problem_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"'hdu' is neither a file nor .*hdu-1242"):
        solve("", problem="hdu")
    path = tmp_path / "swamp.toml"
    path.write_text(TOML.replace("single", "sideways"))
    with pytest.raises(ValueError, match=r"swamp\.toml:1:11: "):
        solve("", problem=path)
    path.write_text(TOML + "#" * 2**20)
    with pytest.raises(ValueError, match="past the limit"):
        solve("", problem=path)


def test_other_types_are_refused(tmp_path):
    with pytest.raises(TypeError, match="text must be"):
        solve(tmp_path)
    with pytest.raises(TypeError, match="problem must be"):
        solve("", problem=1242)

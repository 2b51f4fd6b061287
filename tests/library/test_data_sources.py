"""Cache, mirror, download and simulation, against a server on this machine."""

import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pandas as pd
import pytest

from course_utils import load_covid, load_covid_extract, load_pockets
from course_utils.datasets import pockets, sources
from course_utils.datasets.simulated import simulate_pockets


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "cache_folders", lambda: [tmp_path / "cache"])
    monkeypatch.delenv("COURSE_DATA_MIRROR", raising=False)
    return tmp_path / "cache"


@pytest.fixture
def served(tmp_path, cache, monkeypatch):
    """The file that `load_pockets` would download."""
    file = tmp_path / "pockets.csv"
    simulate_pockets(pockets.NUMBERS, seed=5).to_csv(file, index=False)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    url = f"http://127.0.0.1:{server.server_port}/pockets.csv"
    sha256 = hashlib.sha256(file.read_bytes()).hexdigest()
    monkeypatch.setattr(pockets, "POCKETS", replace(sources.POCKETS, url=url, sha256=sha256))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("COURSE_OFFLINE")
    yield file
    server.shutdown()
    server.server_close()


def test_published_tables(published):
    jeans, cases = load_pockets(), load_covid()
    assert jeans.shape == (80, 16)
    assert jeans["brand"].value_counts().tolist() == [4] * 20
    assert cases.shape == (48, 53)
    assert cases.index[[0, -1]].astype(str).tolist() == ["2020-02-03", "2020-12-28"]
    assert [cases["OR"].sum(), cases["NY"].sum(), cases.sum().sum()] == [
        110_545,
        947_628,
        19_455_689,
    ]
    assert jeans.attrs["source"] == cases.attrs["source"] == "published"
    extract = load_covid_extract()
    assert (extract == cases[extract.columns]).all().sum() == 13


def test_the_extract_is_always_there(cache):
    assert load_covid_extract().sum().sum() == 8_963_879


def test_a_download_is_cached(served):
    first = load_pockets()
    served.unlink()
    assert first.attrs["source"] == "published"
    pd.testing.assert_frame_equal(load_pockets(), first)


def test_the_mirror_is_used_offline(served, monkeypatch):
    monkeypatch.setenv("COURSE_OFFLINE", "1")
    assert load_pockets().attrs["source"] == "simulated"
    monkeypatch.setenv("COURSE_DATA_MIRROR", str(served.parent))
    assert load_pockets().attrs["source"] == "published"


@pytest.mark.parametrize("cause", ["arrived damaged", "failed"])
def test_a_bad_download_is_announced_and_leaves_nothing(served, cache, cause, capsys):
    served.unlink() if cause == "failed" else served.write_text("<html>Log in first</html>")
    assert load_pockets().attrs["source"] == "simulated"
    notice = capsys.readouterr().err
    assert "SIMULATED DATA" in notice and cause in notice
    assert not list(cache.glob("*"))


def test_a_damaged_cache_is_named(cache):
    cache.mkdir()
    (cache / "pockets.csv").write_text("brand,sty")
    with pytest.raises(ValueError, match="pockets.csv is damaged.*delete it"):
        load_pockets()


def test_the_simulation_is_seeded_labelled_and_can_be_refused(cache, monkeypatch):
    assert load_covid().shape == (48, 53)
    assert load_covid().attrs["source"] == "simulated"
    assert load_pockets().shape == (80, 16)
    assert load_pockets().equals(load_pockets())
    assert load_pockets()["brand"].str.fullmatch("Brand [A-T]").all()
    monkeypatch.setenv("COURSE_REQUIRE_PUBLISHED", "1")
    with pytest.raises(ValueError, match="published data is needed"):
        load_covid()


@pytest.mark.parametrize("load", [load_covid, load_pockets])
def test_an_unreadable_path_is_never_simulated(load, tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(ValueError, match="Cannot read"):
            load(path)

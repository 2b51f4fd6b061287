"""The cheat sheet's recipe runs, and the glossary points at sections that exist."""

import re
from pathlib import Path

import nbformat

GLOSSARY = Path(__file__).parents[2] / "docs" / "glossary.md"
TEXT = GLOSSARY.read_text(encoding="utf-8")


def test_the_recipe_finds_an_inner_alpha_and_beats_the_mean(capsys):
    (recipe,) = re.findall(r"```python\n(.+?)```", TEXT, re.DOTALL)
    variables = {}
    exec(recipe, variables)
    assert not variables["sweep"].at_edge
    assert float(capsys.readouterr().out.split()[-1]) < variables["y_test"].std()


def test_every_term_links_to_a_section_of_the_lecture_that_it_names():
    links = re.findall(r"\[(\d+)\]\((.+?)#(.+?)\)", TEXT)
    assert len(links) > 20
    for number, path, anchor in links:
        cells = nbformat.read(GLOSSARY.parent / path, as_version=4).cells
        headings = {cell.source.partition("\n")[0].replace(" ", "-") for cell in cells}
        assert int(Path(path).name[:2]) == int(number)
        assert f"##-{anchor}" in headings

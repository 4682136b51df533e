"""The README shows real output, and the manual's links lead somewhere."""

import re
from pathlib import Path

import pytest

import deduce
from deduce.core.registry import installed

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", README, re.DOTALL)[1]


def test_its_lines_of_trace_are_real():
    assert block("text") in deduce.explain(deduce.load(ROOT / "deduce/examples/streets.toml")).render()


def test_its_program_runs(capsys):
    exec(block("python"), {})
    assert capsys.readouterr().out.startswith("solved 2.3 ")


def test_it_counts_the_rules():
    built_in = [rule for rule in installed().rules.values() if rule.__module__.startswith("deduce_rules.")]
    assert re.search(rf"There are {len(built_in)}\srules", README)


def test_it_lists_every_page_of_the_manual():
    assert set(re.findall(r"\(docs/([\w-]+\.md)", README)) == {page.name for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_its_first_example_is_a_link_that_is_read_whole():
    puzzle = deduce.load(re.search(r"explain '(https://\S+)'", README)[1], strict=True)
    assert [rule.type for rule in puzzle.rules] == ["thermometer", "killer-cage"]
    assert deduce.explain(puzzle).status == "solved"

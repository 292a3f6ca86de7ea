"""The README and docs/ as a whole: their links, their commands, and the routes and parts that they list."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from server.cli.main import main

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
DOCS = ROOT / "docs"
PAGES = sorted(DOCS.glob("*.md"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each link within the project, as a file and an anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        file, _, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    made = {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return made | set(re.findall(r'<a (?:id|name)="([^"]+)"', prose(page)))


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = [
        (file.name, anchor)
        for file, anchor in set(links(page))
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_every_page():
    assert set(PAGES) - {file for file, _ in links(README)} == set()


def test_the_readmes_offline_commands_run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    section = README.read_text("utf-8").split("## With no server")[1].split("\n## ")[0]
    commands = [shlex.split(line, comments=True) for line in re.findall(r"uv run flattop (.+)", section)]
    assert commands
    for words in commands:
        assert main(words) == 0, words
        if "--out" in words:
            assert Path(words[words.index("--out") + 1]).stat().st_size


def test_the_architecture_names_every_part():
    page = (DOCS / "architecture.md").read_text("utf-8")
    parts = [part for package in ("domain", "server") for part in (ROOT / package).glob("[a-z]*")]
    assert [part.name for part in parts if not re.search(rf"`{part.stem}(/|\.py)?`", page)] == []


def routes_listed(page):
    """A row of a table of routes may name several, or several methods of one."""
    for cell in re.findall(r"^\| (`(?:GET|POST|PUT|DELETE)\b.*?) \|", prose(page), flags=re.MULTILINE):
        for methods, path in re.findall(r"((?:`[A-Z]+`, )*`[A-Z]+) (/[^`?]*)", cell):
            yield from ((method, unnamed(path)) for method in re.findall("[A-Z]+", methods))


def unnamed(path):
    return re.sub(r"\{\w+\}", "{}", path)


def test_the_tables_of_routes_are_the_servers(server):
    served = {
        (method.upper(), unnamed(path.removeprefix("/api/v1")))
        for path, operations in server.get("/openapi.json").json()["paths"].items()
        for method in operations
        if path.startswith("/api/v1")
    }
    listed = {*routes_listed(DOCS / "api.md"), *routes_listed(DOCS / "tournaments.md")}
    assert listed == served | {("GET", "/openapi.json")}

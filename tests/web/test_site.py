"""The static site: what the builder writes, and how it loads, fails and is replaced in a browser."""

import json
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from hosting import PYODIDE, hosting

from deduce.cli import main
from deduce.web.api import answer
from deduce.web.site.build import _RUNTIME

PLUGIN = '''
from deduce.plugin import SimpleRule

class Rising(SimpleRule):
    """Digits rise."""
    type, sentence = "rising", "Digits rise."

    def allows(self, digits):
        return list(digits) == sorted(set(digits))
'''


def awaited(page, function, argument=None):
    """Unlike `evaluate`, this gives up in the end."""
    return page.wait_for_function(function, arg=argument).json_value()


def ask(page, request):
    return awaited(page, "request => import('./engine.js').then(engine => engine.ask(request))", request)


@pytest.fixture
def package(tmp_path):
    """Pyodide's files in name only."""
    folder = tmp_path / "pyodide"
    folder.mkdir()
    for name in _RUNTIME.values():
        (folder / name).write_text('{"name": "pyodide", "version": "314.0.0"}')
    return folder


def test_the_archives_are_all_that_the_engine_needs_and_a_second_build_changes_nothing(package, tmp_path, capsys):
    site, builds = tmp_path / "a" / "site", []
    for _ in range(2):
        assert main(["site", str(site), "--pyodide", str(package)]) == 0
        builds.append((site / "offline.js").read_text())
    listed = json.loads(builds[0].partition("FILES = ")[2].partition(";")[0])
    written = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    assert builds[0] == builds[1] and written == {*listed, "offline.js"}
    assert "Content-Security-Policy" in (site / "index.html").read_text()
    assert "slower to start" in capsys.readouterr().err
    assert any("networkx" in name and "LICENSE" in name for name in ZipFile(site / "libraries.zip").namelist())
    shutil.unpack_archive(site / "engine.zip", tmp_path / "engine")
    code = "import deduce.web.api, networkx; print(len(deduce.web.api.installed().rules))"
    alone = {"PYTHONPATH": str(site / "libraries.zip")}
    assert int(subprocess.check_output([sys.executable, "-S", "-c", code], cwd=tmp_path / "engine", env=alone)) > 50


@pytest.mark.parametrize(
    "file, text, complaint",
    [
        ("package.json", None, "is not the pyodide package"),
        ("package.json", "[]", "is not the pyodide package"),
        ("package.json", '{"name": "pyodide", "version": "0.27.1"}', "is Pyodide 0.27.1"),
        ("pyodide.asm.wasm", None, "has no pyodide.asm.wasm"),
    ],
)
def test_a_wrong_package_is_refused_with_the_command_that_installs_it(package, tmp_path, capsys, file, text, complaint):
    (package / file).write_text(text) if text else (package / file).unlink()
    assert main(["site", str(tmp_path / "site"), "--pyodide", str(package)]) == 2
    said = capsys.readouterr().err
    assert complaint in said and "npm install pyodide@314" in said and not (tmp_path / "site").exists()


@pytest.mark.parametrize("target", [".", "index.html"])
def test_other_files_are_never_overwritten(package, tmp_path, capsys, target):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path / target), "--pyodide", str(package)]) == 2
    assert "new or empty folder" in capsys.readouterr().err and (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.site
def test_a_site_reports_a_missing_file_works_offline_and_takes_up_a_new_build(built, visit, tmp_path):
    site = shutil.copytree(built, tmp_path / "site")
    example = json.loads((site / "catalogue.json").read_text())["examples"][-1]
    request = {"ask": "explain", "puzzle": example["packed"], "seconds": 3600}
    with hosting(site) as (address, asked):
        wasm = site / "pyodide" / "pyodide.asm.wasm"
        hidden = wasm.rename(tmp_path / "hidden")
        page = visit(address)
        assert "pyodide.asm.wasm could not be loaded" in ask(page, request)["error"]
        hidden.rename(wasm)
        here, native = ask(page, request), json.loads(answer(json.dumps(request)))
        assert here["html"].splitlines() == native["html"].splitlines()
        awaited(page, "navigator.serviceWorker.controller !== null")

        (tmp_path / "rising.py").write_text(PLUGIN)
        words = ["site", site, "--pyodide", PYODIDE, "--plugin", tmp_path / "rising.py"]
        # With no PATH there is no Node.js, so this build is not compiled.
        subprocess.run([sys.executable, "-m", "deduce", *words], check=True, env={"PATH": ""})
        asked.clear()
        page.reload()
        offer = page.get_by_role("button", name="Reload")
        offer.wait_for()
        assert "/site/engine.zip" in asked and "/site/pyodide/pyodide.asm.wasm" not in asked
    with page.expect_navigation():
        offer.click()
    page.locator(".tiles").wait_for()
    reply = ask(page, {"ask": "read", "text": 'size = 4\n[[rule]]\ntype = "rising"\ncells = "r1c1 r1c2"'})
    assert "Digits rise." in json.dumps(reply)


@pytest.mark.site
def test_long_work_reports_progress_and_cancelling_it_frees_the_engine(visit, hosted):
    starting, refusal, title = awaited(
        visit(hosted),
        """async () => {
            const {ask} = await import("./engine.js"), job = new AbortController(), notes = [];
            const read = {ask: "read", text: "size = 4"};
            await ask(read, {onProgress: ({text}) => notes.push(text)});
            const order = {ask: "generate", size: 16, needs: "jellyfish", seconds: 3600};
            const long = ask(order, {signal: job.signal, onProgress: () => job.abort()});
            return [notes, await long.catch(error => error.name), (await ask(read)).title];
        }""",
    )
    assert starting[0].startswith(("Starting", "Loading")) and refusal == "AbortError" and title.startswith("Sudoku")

"""The static site's size, and its time to a first walkthrough in Chromium. Run `npm install` first.

    python benchmarks/site.py [EXAMPLE]

The host is on loopback, so the times leave out the download.
"""

import gzip
import json
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from browsing import FLAGS, PATIENCE, find_chromium
from hosting import PYODIDE, hosting
from playwright.sync_api import sync_playwright

from deduce import examples
from deduce.web.site.build import build

RUNS = 3


def sizes(site):
    parts = {"Pyodide": [], "engine and libraries": [], "page": []}
    for path in site.rglob("*.*"):
        part = "Pyodide" if path.parent != site else "engine and libraries" if path.suffix == ".zip" else "page"
        parts[part].append(path.read_bytes())
    parts["all"] = [content for contents in parts.values() for content in contents]
    for part, contents in parts.items():
        plain, packed = sum(map(len, contents)), sum(len(gzip.compress(content, 6)) for content in contents)
        print(f"{part:<28}{plain / 1e6:6.2f} MB{packed / 1e6:8.2f} MB with gzip")


def visits(browser, address, packed):
    """By what is waited for, the seconds that a new profile takes: by the clock, and in CPU over all its threads."""
    devtools, taken = browser.new_browser_cdp_session(), {}

    def now():
        processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
        return perf_counter(), {process["id"]: process["cpuTime"] for process in processes}

    def wait(what, selector):
        page.locator(selector).wait_for()
        clock, cpu = now()
        taken[what] = clock - began[0], sum(used - began[1].get(process, 0) for process, used in cpu.items())

    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        page, began = context.new_page(), now()
        page.goto(address)
        wait("first page", ".tiles")
        page.goto(f"{address}#walkthrough/{packed}")
        wait("first walkthrough", ".walkthrough")
        page.wait_for_function("navigator.serviceWorker.controller !== null")
        began = now()
        page.reload()
        wait("the same on a later visit", ".walkthrough")
    return taken


def main(example="streets"):
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Path(folder, "site")
        assert build(site, PYODIDE).compiled
        sizes(site)
        title, catalogue = examples.load(example).title, json.loads((site / "catalogue.json").read_text())
        packed = next(each["packed"] for each in catalogue["examples"] if each["title"] == title)
        with (
            hosting(site) as (address, _),
            playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS) as b,
        ):
            runs = [visits(b, address, packed) for _ in range(RUNS)]
    for what in runs[0]:
        clock, cpu = map(median, zip(*(run[what] for run in runs), strict=True))
        print(f"{what:<28}{clock:6.1f} s {cpu:8.1f} s of CPU (medians of {RUNS})")


if __name__ == "__main__":
    main(*sys.argv[1:])

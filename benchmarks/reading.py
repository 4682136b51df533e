"""How many published puzzles are read whole, and how many of those are read wrongly.

    python benchmarks/reading.py CORPUS_FOLDER [--unseen] [--tier TIER] [--cache FOLDER] [--seconds S] [--list N]

A fifth of featured.jsonl is kept unseen. Without --unseen it is left out; with it, only its totals are printed.
A puzzle that is said to be whole is wrong if it has no solution, several, or not the stored one. Each is read a second
time with its stored solution cut out: that must give the same rules, and shows how much rests on the veto.
"""

import argparse
import hashlib
import json
import re
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path

from corpus import featured, solution_of

import deduce
from deduce.formats.json_text import parse_json
from deduce.formats.links import unpacked

TIERS = ("known", "common", "layered", "bespoke", "not-sudoku")
COLUMNS = ("puzzles", "refused", "whole", "right", "wrong", "undecided", "vetoed", "changed")


def without_solution(text):
    document = parse_json(text if text.startswith("{") else unpacked(text), "the puzzle")
    for holder in (document, document.get("metadata") or {}):
        holder.pop("solution", None)
    for cage in (*document.get("cages", ()), *document.get("cage", ())):
        if re.match(r"(?i)\s*solution?:", str(cage.get("value"))):
            cage.clear()
    return json.dumps(document)


def solutions(puzzle, options):
    """None if time ran out, or else up to two solutions. A cache keeps them under the puzzle's rules and givens."""
    table = {key: value for key, value in puzzle.to_table().items() if key not in ("title", "author", "notes")}
    table["rule"] = sorted(json.dumps(rule | {"colour": ""}, sort_keys=True) for rule in table.get("rule", ()))
    file = options.cache and options.cache / hashlib.sha256(json.dumps(table).encode()).hexdigest()
    if file and file.exists():
        seconds, grids = json.loads(file.read_text())
        if grids is not None or seconds >= options.seconds:
            return grids
    if not options.seconds:
        return None
    result = deduce.check(puzzle, time_limit=options.seconds)
    grids = None if result.solutions is None else [sum(grid, []) for grid in result.grids]
    if file:
        file.write_text(json.dumps([options.seconds, grids]))
    return grids


def fault(record, puzzle, options):
    """Why a reading is wrong; empty if it is right, and None if that is not known."""
    stored = solution_of(record) if record["solution"] and record["size"] == puzzle.grid.size else None
    if stored and all(stored) and not puzzle.accepts(stored):
        return "not the stored solution"
    grids = solutions(puzzle, options)
    return None if grids is None else ("no solution", "", "several solutions")[len(grids)]


def measure(record, options, times, notes):
    """The columns that one puzzle counts in."""
    yield "puzzles"
    start = time.process_time()
    try:
        puzzle = deduce.load(record["input"])
    except deduce.PuzzleError as error:
        notes["refusals"][re.sub(r"\d+", "N", str(error))[:100]].append(record["id"])
        yield "refused"
        return
    times.append(time.process_time() - start)
    if puzzle.stored_solution:
        blind = deduce.load(without_solution(record["input"]))
        if blind.stored_solution or blind.to_table() != puzzle.to_table():
            yield "changed"
        if puzzle.unread and not blind.unread:
            notes["vetoes"][puzzle.unread[0]].append(record["id"])
            yield "vetoed"
    drawn = [entry for entry in puzzle.unread if entry.startswith("Drawn: ")]
    prose = [entry for entry in puzzle.unread if entry not in drawn and not entry.startswith("The stored solution")]
    for sentence in dict.fromkeys(" ".join(entry.lower().split()) for entry in prose):
        notes["unread sentences"][sentence].append(record["id"])
    looks = (re.sub(r"^Drawn: | \(#\w+\)| at r\d.*", "", entry) for entry in drawn)
    for look in dict.fromkeys(looks if puzzle.notes and not prose else ()):
        notes["unread figures, where all the prose is read"][look].append(record["id"])
    if not puzzle.unread:
        why = fault(record, puzzle, options)
        yield from ("whole", "undecided" if why is None else "wrong" if why else "right")
        if why:
            notes["wrong readings"][f"{why}: {record['id'][:40]} ({record['tier']})"].append("")


def report(counts, times):
    print(f"{'':24}", *(f"{column:>9}" for column in COLUMNS))
    for row in (*(tier + prose for tier in TIERS for prose in (", with prose", ", without")), "all"):
        if counts[row]:
            print(f"{row:24}", *(f"{counts[row][column]:9}" for column in COLUMNS))
    known, every = counts["known, with prose"], counts["all"]
    print(f"\nKnown, with prose, read whole and right: {known['right'] / (known['puzzles'] or 1):.1%}", end="")
    print(f" (and {known['undecided'] / (known['puzzles'] or 1):.1%} whole but undecided)")
    print(f"Wrong, of all said to be whole: {every['wrong'] / (every['whole'] or 1):.1%}")
    print(f"Read otherwise without the stored solution: {every['changed']}")
    print(f"CPU time to read: median {statistics.median(times) * 1000:.0f} ms, most {max(times) * 1000:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    parser.add_argument("--unseen", action="store_true", help="measure the fifth that is set aside")
    parser.add_argument("--tier", choices=TIERS)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the searches' results")
    parser.add_argument("--seconds", type=float, default=20, help="for each search; 0 uses only the cache")
    parser.add_argument("--list", type=int, default=20, help="how many of the commonest failures to list")
    options = parser.parse_args()
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)
    counts, times, notes = defaultdict(Counter), [], defaultdict(lambda: defaultdict(list))
    for record in featured(options.corpus, options.unseen):
        if options.tier in (None, record["tier"]):
            columns = list(measure(record, options, times, notes))
            counts[record["tier"] + (", with prose" if record["has_prose"] else ", without")].update(columns)
            counts["all"].update(columns)
    report(counts, times)
    for heading, entries in () if options.unseen else sorted(notes.items()):
        print(f"\nThe commonest {heading}:")
        for entry, names in sorted(entries.items(), key=lambda item: -len(item[1]))[: options.list]:
            print(f"{len(names):5}  {entry[:200]}  {' '.join(name[:40] for name in names[:3])}")


if __name__ == "__main__":
    main()

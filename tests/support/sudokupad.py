"""Small puzzles in SudokuPad's own format. A cell is written as its row and column: 12 is r1c2."""

import json

import deduce

GREY, GREEN, PURPLE = "#CFCFCF", "#67F067", "#F067F0"


def at(*cells):
    """The point in the middle of some cells."""
    return [sum(cell // 10 - 0.5 for cell in cells) / len(cells), sum(cell % 10 - 0.5 for cell in cells) / len(cells)]


def line(*points, colour=GREY, thickness=10):
    return {"wayPoints": [at(p) if isinstance(p, int) else p for p in points], "color": colour, "thickness": thickness}


def shape(centre, size=0.8, fill="#FFFFFF", rim=GREY, **keys):
    centre = at(centre) if isinstance(centre, int) else centre
    look = {"width": size, "height": size, "rounded": True, "backgroundColor": fill, "borderColor": rim}
    return {"center": centre, **look, **keys}


def label(centre, text, **keys):
    return {"center": centre, "width": 0.25, "height": 0.25, "text": text, **keys}


def cage(*cells, **keys):
    return {"cells": [[cell // 10 - 1, cell % 10 - 1] for cell in cells], **keys}


def pad(rules="", margin=0, solution=None, **keys):
    """A 6x6 with its boxes."""
    boxes = [[[margin + b // 2 * 2 + k // 3, margin + b % 2 * 3 + k % 3] for k in range(6)] for b in range(6)]
    cells = [[{} for _ in range(6 + 2 * margin)] for _ in range(6 + 2 * margin)]
    metadata = {key: value for key, value in {"rules": rules, "solution": solution}.items() if value}
    return {"id": "ours", "cells": cells, "regions": boxes, "metadata": metadata, **keys}


def load(document, **options):
    return deduce.load(json.dumps(document), **options)


def tables(puzzle):
    return [{key: value for key, value in rule.table.items() if key != "colour"} for rule in puzzle.rules]

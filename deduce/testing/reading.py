"""Finds the flat claims in a step's English: "r1c1 = 5", "r1c1, r1c2 ≠ 3,4", "r1c1 and r1c2 are {1,2}".

The words may be anyone's, so whatever could be a supposition, a choice or arithmetic is passed over.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

_VERB = r"=|≠|!=|(?:is|are)(?: not| both| all)?|can only be|must be|cannot be"
_DENIALS = ("≠", "!=", "is not", "are not", "cannot be")
_VALUES = r"\{\d+(?:(?:, ?|-)\d+)*\}|\d+(?:(?:, \d+)*,? or \d+|(?:,\d+)*)"
#: What joins claims into a run, which is flat or not as a whole.
_JOIN = re.compile(r"[,;]? (?:and |or )?")
#: What may stand before a flat run, and after it.
_LEAD = re.compile(r"(?:^|[.:;,] |\n|\(|, and |\b(?:so|then|thus|hence|therefore|but|as|since|because) )$", re.I)
_TAIL = re.compile(r"$|\n|[.:;)](?!\S)|\)[.,;:]|, (?![\d{]|or\b)| \((?!mod|or\b)| (?:by|so|as|since|because|at once)\b")
#: An equation that is not read, as in "k = +1, r1c1 = 2", may be the half of a pair that makes it a case.
_EQUATION = re.compile(r"= \S+, $")
#: Words after which all is taken to be supposed. They reach back to the start of their clause.
_SUPPOSING = re.compile(
    r"\b(?:if|unless|when(?:ever)?|suppos\w+|assum\w+|imagin\w+|pretend|try\w*|say|let|were|would|should|could|might"
    r"|otherwise|else|either(?! way)|(?<!every )(?<!any )cases?|branch|options?|alternative\w*|solution|swap\w*"
    r"|contradict\w+|impossible|clash\w*|fails?|with(?![^(]*\))|mod(?:ulo)?(?= ))\b"
    r"|(?:^|(?<=[.:;] ))(?:put(?:ting)?|plac(?:e|ing)|tak(?:e|ing)|set(?:ting)?|(?:for |an? )?\d+ (?:in|at))\b",
    re.I,
)
#: What opens and ends the conclusion that a text closes with, which is flat whatever was supposed before it.
_CONCLUDING = re.compile(
    r"(?:(?:^|[.;:] |\n)(?:so|thus|hence|therefore),? |: |\b(?:either way|both ways|in (?:every|any) case),? "
    r"|\bwhichever it is, |(?P<weak>, so | gives | leaves ))$",
    re.I,
)
_CLOSE = re.compile(r"(?: \([^()]*\)| by [^.,]*|: (?:by|at once) [^.]*)?\.?\s*")
_CONDITION = re.compile(r"\b(?:if|unless|when|suppos\w+|assum\w+|otherwise|else)\b[^.]*$", re.I)
#: In a first clause, what marks a premise.
_BECAUSE = re.compile(r"(?:[^.:;]*[ ,])?(?:as|since|because) ", re.I)


class Claim(NamedTuple):
    """That each of some variables has one of these values; or, if `denied`, none of them."""

    text: str
    names: list[str]
    values: set[int]
    denied: bool
    #: Whether it is offered as a reason, and so must hold before the step.
    premise: bool = False
    #: Whether it follows a supposition. If the step's conclusion has been stated already, it is still supposed.
    closing: bool = False


@lru_cache
def _patterns(unknowns: tuple[str, ...]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    name = rf"(?<!\w)(?:{'|'.join([r'[rR][0-9]+[cC][0-9]+', *map(re.escape, unknowns)])})(?!\w)"
    claim = rf"({name}(?:(?:,? and |,? or |, ){name})*)(?: (?=[a-z])| ?(?![a-z]))({_VERB}) ?({_VALUES})(?!\d)"
    return re.compile(name), re.compile(claim)


def flat_claims(text: str, unknowns: Sequence[str] = ()) -> Iterator[Claim]:
    """The claims about cells, and about the unknowns with these names, that a text makes outright."""
    text = re.sub(" Eureka: .*", "", text)
    name, pattern = _patterns(tuple(unknowns))
    word = _SUPPOSING.search(text)
    supposed = max(text.rfind(stop, 0, word.start()) for stop in ".:;\n") if word else len(text)
    for run in _runs(text, pattern):
        before, after = text[: run[0].start()], text[run[-1].end() :]
        plain = bool(_LEAD.search(before) and _TAIL.match(after) and not _EQUATION.search(before))
        opening = _CONCLUDING.search(before) if _CLOSE.fullmatch(after) else None
        closing = bool(opening and not (opening["weak"] and _CONDITION.search(before)))
        if any(" or " in text[one.end() : other.start()] for one, other in zip(run, run[1:], strict=False)):
            continue
        if not plain and not before.endswith(("+ ", "− ", "- ")):
            # As in "r1c1 = 3 forces r1c2 = 4", which supposes without saying so.
            supposed = min(supposed, len(before) - 1)
        if closing or (plain and len(before) <= supposed):
            premise = bool(_BECAUSE.fullmatch(before)) and " so " not in before or not before and after[:5] == ", so "
            for match in run:
                names, verb = name.findall(match[1]), match[2]
                if " or " not in match[1] and not (names[1:] and verb in ("=", "is")):
                    yield Claim(match[0], names, _values(match[3]), verb in _DENIALS, premise, len(before) > supposed)


def _runs(text: str, pattern: re.Pattern[str]) -> list[list[re.Match[str]]]:
    runs: list[list[re.Match[str]]] = []
    for match in pattern.finditer(text):
        if runs and _JOIN.fullmatch(text, runs[-1][-1].end(), match.start()):
            runs[-1].append(match)
        else:
            runs.append([match])
    return runs


def _values(text: str) -> set[int]:
    spans = re.findall(r"(\d+)(?:-(\d+))?", text)
    return {value for low, high in spans for value in range(int(low), int(high or low) + 1)}

"""Worked examples and restatements, which follow a rule and add nothing to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .clauses import CELL
from .remarks import NOT_IN_EXAMPLES
from .text import PAUSE
from .thesaurus import EXAMPLES, stemmed

#: After "and", these go on from an example to another rule.
_GENERAL = stemmed("digits cells numbers each every all adjacent")
_VERDICTS = stemmed("valid invalid fine ok okay legal illegal acceptable")
_GOING_ON = stemmed("so if then this similarly likewise whereas but")
#: A restatement with one of these may say more than its rule did.
_ADDING = NOT_IN_EXAMPLES | stemmed(
    "also repeat given shown marked unmarked without include exclude count even only ignore negative but"
)
_NOT_IN_CASES = _ADDING | stemmed("no not must all any")
#: If a restatement brings in one of these, the rule may not be what it seemed.
_NEWS = stemmed(
    "sum add total multiple multiply product factor divide divisible prime odd average difference ratio consecutive "
    "base modulo mod diagonally orthogonally king knight corner start end first last row column box"
)
#: Setters differ on what these mean, and a restatement may be where they say.
_LOOSE_TERMS = stemmed("low high middle small large big")
_BOUNDS = stemmed("least most more fewer minimum maximum")
_LONGEST_RESTATEMENT = 15


def stretch(words: Sequence[str], start: int) -> int:
    """Where an example or a remark that starts here would end."""
    end, depth = start, 0
    while end < len(words) and words[end] != PAUSE and (depth or words[end] != ")"):
        # After a semicolon, "the 1st digit" or "3" goes on with the example.
        if words[end] == ";" and not any(word[0].isdecimal() for word in words[end + 1 : end + 3]):
            break
        if words[end] in ("and", "but") and _GENERAL.intersection(words[end + 1 : end + 2]):
            break
        depth += (words[end] == "(") - (words[end] == ")")
        end += 1
    return end


def is_example(before: Sequence[str], shown: Sequence[str], restates: bool, follows_example: bool) -> bool:
    """`before` are the words of the sentence up to those that are `shown`."""
    shown = [word for word in shown if word != ";"]
    supposes, has_cell = shown[:1] == ["if"], any(map(CELL.fullmatch, shown))
    announced = phrase_at(shown, supposes + (supposes and shown[1:2] == [","]), EXAMPLES)
    follows = restates or ("so" in before[-2:] and supposes)
    is_shown = (
        announced
        or (shown[:1] == ["like"] and shown[1:2] and has_instance(shown[1:2]))
        or (follows and (has_cell or supposes))
        or (_VERDICTS.intersection(shown) and any(word.isdecimal() and len(word) > 2 for word in shown))
        or (before == ["("] and supposes and has_instance(shown[:8]) and _NOT_IN_CASES.isdisjoint(shown))
        or ("would" in shown and (supposes or "so" in before[-1:]))
        or (follows_example and len(before) < 3 and _GOING_ON.intersection([*before, *shown][:1]) and "if" in shown)
    )
    is_case = has_instance(shown) or (announced and "if" in shown[announced : announced + 2])
    return bool(is_shown and is_case) and NOT_IN_EXAMPLES.isdisjoint(shown)


def is_restatement(before: Sequence[str], shown: Sequence[str]) -> bool:
    """Whether what follows "(i.e." brings in nothing that could change the rule before."""
    is_new = not (_ADDING | _NEWS.difference(before)).isdisjoint(shown) or not _LOOSE_TERMS.isdisjoint(before)
    return "(" in before[-4:] and len(shown) <= _LONGEST_RESTATEMENT and not is_new


def has_bound(words: Sequence[str]) -> bool:
    """Whether they say "at least" or the like. An example that is the first to do so may loosen its rule."""
    return not _BOUNDS.isdisjoint(words)


def has_instance(words: Iterable[str]) -> bool:
    """Whether they name a number or a cell."""
    return any(word[-1].isdecimal() for word in words)


def phrase_at(words: Sequence[str], at: int, listed: Sequence[list[str]]) -> int:
    """The length of the phrase that stands here; 0 if none does."""
    return next((len(phrase) for phrase in listed if words[at : at + len(phrase)] == phrase), 0)

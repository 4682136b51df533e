"""Cuts a rules text into sentences, and a sentence into the stems of its words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...core.spec import plain

#: Stands where a full stop may be missing: at a line break, or before a capital.
PAUSE = "¶"

_BULLET = re.compile(r"(?:[-–—•*·>#+=_◦▪●★➤→\s]+|\(?[0-9]{1,2}(?:&[0-9])?[.):](?![0-9])|\(?[a-hA-H]\)\s)*+")
_STOP = re.compile(
    r"""(?<=[.!?]) (?<!\b[IEieg]\.) (?<!\b[IiEe][eg]\.)  # A stop that ends no "i.e.", "eg.",
    (?<!\b(?:N\.B|P\.S)\.) (?<!\b(?:incl|excl|resp)\.)   # or the like,
    (?<!\b(?:vs|Dr|Mr)\.) (?!(?<=etc\.)\s[a-z])
    (?<![\s"“'‘(]\?) (?!(?<=\?)\s[a-z])                   # and is no "?" that stands for a digit,
    (?: [)"”](?!\s[a-z]) | (?![)"”]) )                   # perhaps in a bracket that is not mid-sentence,
    (?: ;?\s+ | (?=[A-Z][a-z]|A\s) )                     # and then a space or a capital.
    | \s•""",
    re.VERBOSE,
)
_OPENER = re.compile(r"(?<=[\w)]) ?(?=(?:Digits|Cells|Numbers|Adjacent|Not|No|The|Each|Along|Place|Normal) [a-z])")
#: What a kind of line is labelled with, as in "a teal line (MOD)".
_INITIALS = re.compile(r"(?:(?<=line)|(?<=lines)) \((?!NO)[0-9]?[A-Z]{1,3}\)| \((?!NO)[0-9]?[A-Z]{1,3}\)(?= lines?\b)")
#: A symbol is a word, so that a sentence with a strange one is not understood. Only stops and quotes are dropped.
_TOKEN = re.compile(
    r"""https?://\S+ | r[0-9]+c[0-9]+ | [0-9]+x[0-9]+ | [0-9]+(?:st|nd|rd|th|[.*][0-9]+)? | [^\W\d_]+
    | [^\s.!'"“”„*_\ufe0f]""",
    re.VERBOSE,
)
_ITEM = re.compile("[a-l1-9]")
_MODAL = r"(?:can|may|must|do|does|should|will|shall|could|is|are)"
_HAVING = r"(?:contains?|holds?|includes?|has|have|there (?:is|are|must be))"
_DESPITE = r"(?:\b(?:but|(?:al)?though|however,?) |(?<=\()(?=[^()]*doubl))"
_ONCE_DOUBLED = r"(?:after|when|if|once|through|because of|due to) (?:a )?doubl\w+"
#: Done before anything else, since "do not have to" and "not all" must never be taken for "not".
_RESPELT = [
    (re.compile(old), new)
    for old, new in (
        (r"[’‘`´]", "'"),
        (r"[‐‑‒–—−]", "-"),
        (r"^\[([a-z &]{1,20})\] (?=\w)", r"\1: "),
        (r"[\[{]", "("),
        (r"[\]}]", ")"),
        (r"&", " and "),
        (r"^~+| ?[~=]+$|#(?=[0-9])", ""),
        (r"^([\w ]{1,30}?) ?[★☆✦\U0001f300-\U0001faff]+:? (?=\w)", r"\1: "),
        (r"≥|>=", " at least "),
        (r"[:;]-?\)$|^[\U0001f300-\U0001faff]+|[\U0001f300-\U0001faff\s]{1,20}$", ""),
        (r"\b([ie])[.,] ?([eg])\b\.?", r"\1\2"),
        # That values may repeat goes without saying, and must not be taken for digits.
        (rf"{_DESPITE}(?:their |the )?values (?:may|might|can)(?: repeat)?(?: {_ONCE_DOUBLED})?(?! ?\w)", ""),
        (r"\b(?:n\.b|p\.s)\b\.?|^ps\b", "nb"),
        (r"\bs[ou]d[ou]k[ou]\b", "sudoku"),
        (r"\bdifference if\b", "difference of"),
        # Verbs may be passed over, which would leave a bare "not" here, and make one pair every pair there.
        (r"\bnot (?:including|counting)\b", "excluding"),
        (rf"\b({_HAVING}) (?:an?|two|2) (?=(?:pair of )?(?:neighbo|adjacent|successive))", r"\1 some "),
        (r"\bcan'?t\b|\bcannot\b|\bwon't\b", "not"),
        (rf"\b{_MODAL}n'?t\b", "not"),
        (r"\b(?:may|might) or (?:may|might) not\b", "may"),
        (rf"\b{_MODAL} (?:not|never)\b|\bnever\b", "not"),
        (r"\bnot (?:necessarily )?(?:have|need|required) to\b|\bneed not\b|\bnot necessarily\b", "needn"),
        (r"\bnot (?:allowed|permitted) to\b", "not"),
        (r"\bnot (?:be )?(?:all|every|each)\b", "notall"),
        (r"\bthan an?\b", "than some"),
        (r"\bnot always\b", "needn"),
        (r"(?<=[,;] )nor (?:can|may|must|do|does|are|is)\b", "not"),
        (r"\b(no|nor|neither)\b((?:[^,;:.()-]|\([^()]{0,60}\)){0,120}?)\b(?:can|may)\b", r"\1\2"),
        (r"\b(?:can|may) only\b", "only"),
        (r"\bbulb[ -]?less ", ""),
        (r"\bnon-?(?=[a-z]{4})", "non "),
        (r"\b([xv])'?e?s\b", r"\1"),
        (r"'s\b", ""),
        (r"\brow ([0-9]+),? column ([0-9]+)", r"r\1c\2"),
        (r"(?<=[0-9])(?: ?[x×] ?|-by-)(?=[0-9])|(?<=\b3) by (?=3\b)", "x"),
        (r"(?<=[0-9]) ?- ?(?=[0-9])", " to "),
        (r"(?<=\w)-(?=\w)|\(s\)", " "),
    )
]
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_IRREGULAR = {word: str(number) for number, word in enumerate(_NUMBERS.split())} | {
    "goes": "go",
    "placed": "placed",
    "contained": "contained",
}


class Sentence(NamedTuple):
    text: str
    #: Sentences on one line have the same number.
    paragraph: int


def sentences(text: str) -> Iterator[Sentence]:
    for number, paragraph in enumerate(_paragraphs(text)):
        start = 0
        for end in [*(stop.end() for stop in _STOP.finditer(paragraph)), len(paragraph)]:
            piece, start = paragraph[start:end], end
            if piece := _without_bullet(piece).strip(" •"):
                yield Sentence(piece, number)


def _paragraphs(text: str) -> Iterator[str]:
    """The lines. One that seems only to be wrapped is joined to the next."""
    if "&" in text:
        from html import unescape

        text = unescape(text)
    held: list[str] = []
    for line in re.sub(r"\\n|<br ?/?>", "\n", plain(text)).replace("**", "").splitlines():
        line = " ".join(line.split())
        if held and not (line[:1].islower() and held[-1][-1] not in ".!?)"):
            yield "\n".join(held)
            held = []
        if line:
            held.append(line)
    yield "\n".join(held)


def _without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def stems(sentence: str) -> list[str]:
    text = _OPENER.sub(PAUSE, _INITIALS.sub("", sentence)).replace("\n", PAUSE).lower()
    for old, new in _RESPELT:
        text = old.sub(new, text)
    words: list[str] = []
    depth = 0
    for word in _TOKEN.findall(text):
        # The "b)" of a list only parts its items.
        is_bracketed = words[-2:-1] == ["("] and words[-3:-2] in ([":"], [";"])
        if word == ")" and words and _ITEM.fullmatch(words[-1]) and (is_bracketed or not depth):
            words[-1 - is_bracketed :] = []
        else:
            words.append(stem(word))
        depth = max(0, depth + (word == "(") - (word == ")"))
    return words


@lru_cache(4096)
def stem(word: str) -> str:
    """The same for a word's inflections. It need not be a word itself."""
    if word in _IRREGULAR or len(word) < 4 or not word.isalpha():
        return _IRREGULAR.get(word, word)
    if word.endswith(("ies", "ied")) and len(word) > 4:
        word = word[:-3] + "y"
    elif word.endswith("xes"):
        word = word[:-2]
    elif word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    root = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if root != word and len(root) > 2:
        if root[-1] == root[-2] and root[-1] not in "dls":
            return root[:-1]
        silent_e = len(root) == 3 and root[1] in "aeiou" and root[2] not in "aeiouwxy"
        word = root + "e" if silent_e else root
    return word.removesuffix("e") if len(word) > 4 else word

"""What a rules text says of the board itself. It is taken first, since the rules depend on the board."""

from __future__ import annotations

import re

from ...core.grid import NO_REGION
from ..draft import Draft

_SENTENCE = r"(?im)(?:^|(?<=\. ))(?:{})\.(?!\S)"
_WRAPS = r"the grid (?:wraps a?round|is (?:a torus|toroidal)): (?:its )?opposite (?:edges|sides) (?:meet|touch)"
_REGIONS = r"digits (?:do not|may not|cannot) repeat (?:with)?in a region"


def take_board(draft: Draft, prose: str) -> str:
    """The rest of the text. That a grid is "toroidal" does not say enough: often only its regions wrap."""
    prose, wraps = re.subn(_SENTENCE.format(_WRAPS), "", prose)
    draft.torus = bool(wraps)
    is_partly_parted = NO_REGION in draft.layout and draft.layout.strip(NO_REGION)
    return re.sub(_SENTENCE.format(_REGIONS), "", prose) if is_partly_parted else prose

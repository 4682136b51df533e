"""Reads a rule that a setter has invented as a scope times a claim, and writes it as a formula."""

from deduce.plugin import Wording

from .figures import TAKES, all_given, of_a_figure
from .parts import PARTS
from .phrasings import BESIDES, BESIDES_THE_GRID, OF_FIGURES, OF_THE_GRID
from .scopes import meaning, meaning_on_figures, of_the_grid

WORDINGS = (
    Wording(
        TAKES, OF_FIGURES, also=BESIDES, tables=of_a_figure, negative=all_given, meaning=meaning_on_figures, parts=PARTS
    ),
    Wording("", OF_THE_GRID, also=BESIDES_THE_GRID, tables=of_the_grid, meaning=meaning, parts=PARTS),
)

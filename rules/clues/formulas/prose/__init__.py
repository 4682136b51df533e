"""Reads a rule that a setter has invented as a scope times a claim, and writes it as a formula."""

from deduce.plugin import Wording

from .figures import TAKES, all_given, of_a_figure
from .phrasings import BESIDES, OF_FIGURES, OF_PIECES, OF_THE_GRID, PARTS
from .scopes import meaning, meaning_on_figures, of_the_grid

WORDINGS = (
    Wording(
        TAKES, OF_FIGURES, also=BESIDES, tables=of_a_figure, negative=all_given, meaning=meaning_on_figures, parts=PARTS
    ),
    Wording("", OF_THE_GRID, also=OF_PIECES, tables=of_the_grid, meaning=meaning, parts=PARTS),
)

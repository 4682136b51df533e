"""Minimum cells."""

from deduce.plugin import Technique, Wording

from .fortress import THAN_NEIGHBOURS, Fortress, unless

MINIMUM_CELL = Technique(
    "minimum-cell",
    1.3,
    "A minimum cell is below its neighbours, so it must be below "
    "the most that each can be, and they must be above the least that it can be.",
)


class Minimum(Fortress):
    """Each of the `cells` is less than its neighbours, apart from those that are minimum cells too."""

    type = "minimum"
    sentence = "A minimum cell is less than each neighbour that is not itself a minimum cell."
    sign = -1
    technique = MINIMUM_CELL
    wordings = (
        Wording(
            "spot shade",
            f"less ({THAN_NEIGHBOURS} | than neighbour not minimum cell)",
            "minimum | min",
            tables=unless("outward"),
        ),
    )

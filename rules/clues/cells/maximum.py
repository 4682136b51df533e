"""Maximum cells."""

from deduce.plugin import Technique, Wording

from .fortress import THAN_NEIGHBOURS, Fortress, unless

MAXIMUM_CELL = Technique(
    "maximum-cell",
    1.3,
    "A maximum cell is above its neighbours, so it must be above "
    "the least that each can be, and they must stay under the most that it can be.",
)


class Maximum(Fortress):
    """Each of the `cells` is greater than its neighbours, apart from those that are maximum cells too."""

    type = "maximum"
    sentence = "A maximum cell is greater than each neighbour that is not itself a maximum cell."
    sign = 1
    technique = MAXIMUM_CELL
    wordings = (
        Wording(
            "spot shade",
            f"greater ({THAN_NEIGHBOURS} | than neighbour not maximum cell)",
            "maximum | max | fortress",
            tables=unless("inward"),
        ),
    )

"""A rule for deduce, as anyone might write one."""

from collections.abc import Sequence

from deduce.plugin import SimpleRule


class Peak(SimpleRule):
    """Along `cells`, the digits rise to one peak and then fall."""

    type = "peak"
    sentence = "A peak line rises to its highest digit, and then falls."

    def allows(self, digits: Sequence[int]) -> bool:
        top = digits.index(max(digits))
        up, down = digits[: top + 1], digits[top:]
        rises = all(a < b for a, b in zip(up, up[1:], strict=False))
        falls = all(a > b for a, b in zip(down, down[1:], strict=False))
        return 0 < top < len(digits) - 1 and rises and falls

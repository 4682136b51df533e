"""What the rules about totals that are not given share: each total is an unknown, tied to its cells by a plain sum."""

from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import combinations

from deduce.plugin import Fact, Filled, Keys, Model, Name, PuzzleError, Rule, Shape, Sight, Sketch, Spec, Sum, Technique

from ._total_words import say_total
from .killer_cage import KillerCage

TOTALS = Technique(
    "possible-totals",
    1.3,
    "A total that is not given is one that its cells can make, and the totals that are left limit the cells.",
)
#: By picture, what steps call a group.
_NOUNS = {name: name for name in ("cage", "line", "segment", "diagonal")} | {"dot": "circle", "shade": "shaded area"}

Cells = tuple[int, ...]
#: Some cells, or the name of an unknown that another clue has as its sum.
Group = Cells | str


class Totals(Rule):
    """A rule about the totals of its `groups`."""

    groups: list[Group]
    #: Whether it says the same of every two groups, whatever the others are.
    is_mutual = False

    def take(self, spec: Spec, groups: list[Group]) -> None:
        self.groups, self._sources = groups, dict[str, list[Rule]]()
        self.parts = [group for group in groups if not isinstance(group, str)]
        self.cells = tuple(dict.fromkeys(cell for part in self.parts for cell in part))
        self.picture = spec.choice("draw", _NOUNS, "cage")
        self.noun = _NOUNS[self.picture] if self.cells else "clue"

    def read_groups(self, spec: Spec, names: bool = True) -> None:
        groups: list[Group] = []
        for entry in spec.items("groups"):
            is_name = names and isinstance(entry, str) and entry.isidentifier() and not _is_cell(entry)
            groups.append(spec.as_unknown("groups", entry) if is_name else spec.as_cells("groups", entry))
        if not 2 <= len(groups) <= 100:
            spec.fail("groups", f"there are {len(groups)}. Give from 2 to 100.")
        if len({group if isinstance(group, str) else frozenset(group) for group in groups}) < len(groups):
            spec.fail("groups", "one is listed twice. List each once.")
        self.take(spec, groups)

    def join(self, rules: Sequence[Rule]) -> None:
        for name in (group for group in self.groups if isinstance(group, str)):
            self._sources[name] = [rule for rule in rules if name in rule.named_unknowns()]
            if not self._sources[name]:
                raise PuzzleError(f'no clue has the unknown {name!r}. Give one the key sum = "{name}".')

    def glimpse(self, sight: Sight) -> Iterator[Keys]:
        """A rule that holds of any two of its groups holds of those in sight."""
        seen = [group for group in self.groups if self._is_seen(group, sight)]
        if len(seen) > 1 and self.is_mutual:
            yield self.table | {"groups": [g if isinstance(g, str) else self.grid.names(g) for g in seen]}
        elif seen == self.groups:
            yield self.table

    def _is_seen(self, group: Group, sight: Sight) -> bool:
        if isinstance(group, str):
            return any(map(sight.shows, self._sources[group]))
        beyond = [other for cell in group for other in self.grid.neighbours(cell)] * (self.picture == "shade")
        return self.picture == "diagonal" or sight.lit.issuperset([*group, *beyond])

    def totals(self, digits: Filled) -> list[int]:
        return [digits.value(group) if isinstance(group, str) else sum(digits.at(group)) for group in self.groups]

    def called(self, cells: Cells, label: object = "") -> Name:
        if self.picture in ("line", "segment", "diagonal"):
            return Name(self.noun, "from", self.grid.name(cells[0]), label=label)
        return Name(self.noun, "at", self.grid.name(min(cells)), label=label)

    def reach(self, model: Model, cells: Cells) -> range:
        """From the least to the most that the cells could make."""
        differ = _cages_on(model, cells) or all(self.grid.sees(*pair) for pair in combinations(cells, 2))
        spread = sum(range(len(cells))) if differ and len(cells) <= self.grid.size else 0
        return range(len(cells) + spread, len(cells) * self.grid.size - spread + 1)

    def tie(self, cells: Cells, total: int, label: str = "") -> Sum:
        """That the cells add up to this variable."""
        terms: list[int | tuple[int, int]] = [*cells, (total, -1)]
        return Sum(terms, 0, name=self.called(cells, label), technique=TOTALS, say=say_total, extra=-0.2)

    def common(self, model: Model, cells: Cells) -> int | None:
        """The unknown that this rule makes the total of these cells and of others, if it does."""
        return None

    def total(
        self, model: Model, group: Group, allows: Callable[[int], bool] = bool, label: str = ""
    ) -> Generator[Fact, None, int]:
        """The variable for a group's total, after the fact that ties it if it is new. All rules share it."""
        if isinstance(group, str):
            return model.numbers[group]
        shared = (rule.common(model, group) for rule in model.rules if isinstance(rule, Totals))
        if not model.cell_values and (common := next(filter(None, shared), None)):
            return common
        given = given_total(model, group)
        if isinstance(given, str) or len(group) == 1:
            return model.numbers[given] if isinstance(given, str) else group[0]
        name = "+".join(map(self.grid.name, sorted(group)))
        if name not in model.numbers:
            values = [*filter(allows, self.reach(model, group))] or self.reach(model, group)
            spoken = f"the {self.called(group).place} {self.noun}"
            total = model.unknown(name, values if given is None else [given], spoken=spoken)
            if given is None:
                yield self.tie(group, total, label)
        return model.numbers[name]

    @staticmethod
    def alike_areas(sketch: Sketch, measure: Callable[[list[int]], int]) -> list[str]:
        """For a proposal: a few areas whose digits measure the same."""
        areas = [sorted(sketch.area(1, 3)) for _ in range(30)]
        alike = (area for area in areas if measure(sketch.at(area)) == measure(sketch.at(areas[0])))
        return list(dict.fromkeys(map(sketch.names, alike)))[:4]

    def draw(self) -> Iterator[Shape]:
        for part in self.parts:
            yield from self.shapes(part)

    def shapes(self, cells: Cells, text: str = "") -> Iterator[Shape]:
        """A line or a shaded area has no room for the text."""
        if self.picture == "cage":
            yield Shape("cage", cells, text)
        elif self.picture == "diagonal":
            yield Shape("outside", cells, text)
        elif self.picture == "dot":
            yield Shape("circle", cells, text, colour="black", fill="white", size=0.6)
        elif self.picture == "shade":
            yield Shape("shade", cells, fill="#d5e8ee", size=0.03)
        else:
            yield Shape("line", cells, colour=self.table.get("colour", "#2a7f9e"))


def _cages_on(model: Model, cells: Cells) -> list[KillerCage]:
    cages = (rule for rule in model.rules if isinstance(rule, KillerCage) and not rule.fogged)
    return [cage for cage in cages if len(cage.cells) == len(cells) and set(cage.cells) == set(cells)]


def given_total(model: Model, cells: Cells) -> int | str | None:
    """The sum of a killer cage on just these cells. Beside a modifier, that may be a sum of other values."""
    sums = (cage.sum for cage in _cages_on(model, cells) if cage.sum is not None)
    return None if model.cell_values else next(sums, None)


def _is_cell(word: str) -> bool:
    row, _, column = word.lower().removeprefix("r").partition("c")
    return word[0] in "rR" and row.isdecimal() and column.isdecimal()

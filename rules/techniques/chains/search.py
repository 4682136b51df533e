"""The one chain search. Techniques differ in the links that they give it and the shapes that they accept.

A chain alternates strong and weak links, and begins and ends with a strong one. If its first node is false
the second is true, the third false, and so on to the last, which is true. So one of its ends is true, and
whatever both ends rule out is false. Its length is its number of strong links.

The search is breadth first from every node at once. For each length it keeps one set for each node: all
that some chain of at most that length rules out if the node is false.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from deduce.plugin import bits, union

from .links import Link, Source, Strong, WeakLinks, in_pairs

#: Whether some links may be the beginning, or the whole, of a chain of the wanted shape.
Shape = Callable[[Sequence[Link]], bool]


def any_shape(links: Sequence[Link]) -> bool:
    return True


class Graph:
    """Strong and weak links between numbered nodes."""

    def __init__(self, strong: Iterable[Strong], weak: WeakLinks) -> None:
        self.weak = weak
        numbers: dict[int, int] = {}
        #: By node: the nodes that are true if it is false, with the reasons; and those nodes alone.
        self._sources: list[list[tuple[list[int], Source]]] = []
        self._strong: list[list[int]] = []
        for nodes, source in strong:
            ends = [numbers.setdefault(node, len(numbers)) for node in nodes]
            for number in ends:
                if number == len(self._sources):
                    self._sources.append([])
                    self._strong.append([])
                self._sources[number].append((ends, source))
                for other in ends:
                    if other != number:
                        self._strong[number].append(other)
        self._nodes = list(numbers)
        weak.state.tick()
        self._struck = list(map(weak.struck, self._nodes))
        self._weak = self._weak_links()
        #: By length, then by node: what chains rule out if the node is false; and, one link shorter, if it is true.
        self._if_false: list[list[int]] = [[0] * len(self._nodes)]
        self._if_true: list[list[int]] = [[]]

    def _weak_links(self) -> list[set[int]]:
        """By node, the nodes that are false if it is true: those that would strike each of its candidates."""
        used = union(self._nodes)
        strikers: dict[int, set[int]] = {candidate: set() for candidate in bits(used)}
        for number, struck in enumerate(self._struck):
            struck &= used
            while struck:
                top = struck.bit_length() - 1
                struck ^= 1 << top
                strikers[top].add(number)
        self.weak.state.tick()
        found = []
        for node in self._nodes:
            top = node.bit_length() - 1
            common = strikers[top]
            while common and (node := node ^ 1 << top):
                top = node.bit_length() - 1
                common = common & strikers[top]
            found.append(common)
        return found

    def reaches(self, length: int) -> bool:
        """Whether chains of this length rule out anything that shorter ones do not, from any node."""
        while len(self._if_false) <= length:
            self.weak.state.tick()
            shorter = self._if_false[-1]
            if_true = _spread(self._struck, self._weak, shorter) if len(self._if_false) > 1 else self._struck
            self._if_true.append(if_true)
            self._if_false.append(_spread(shorter, self._strong, if_true))
        return self._if_false[length] != self._if_false[length - 1]

    def chains(self, length: int, shape: Shape = any_shape, done: int = 0) -> Iterator[list[Link]]:
        """Chains of one length, each ruling out something new and not in `done`; the most fruitful first."""
        self.reaches(length)
        reach = zip(self._struck, self._if_false[length], strict=True)
        starts = [(targets, start) for start, (near, far) in enumerate(reach) if (targets := near & far & ~done)]
        decisive = self.weak.state.view(in_pairs) if starts else 0
        starts.sort(key=lambda entry: (not entry[0] & decisive, self._nodes[entry[1]].bit_count()))
        for targets, start in starts:
            for wanted in (targets & decisive, targets):
                while wanted & ~done and (links := self._walk(start, length, wanted & ~done, shape, [])):
                    done |= targets & self.weak.struck(links[-1].end)
                    yield links

    def _walk(self, start: int, length: int, targets: int, shape: Shape, before: list[Link]) -> list[Link] | None:
        """Carry a chain on from a false node, by so many links, to a node that rules out one of the targets."""
        self.weak.state.tick()
        if_true, onward = self._if_true[length], self._if_false[length - 1]
        for ends, source in self._sources[start]:
            for end in ends:
                if end == start or not if_true[end] & targets:
                    continue
                links = [*before, Link(self._nodes[start], self._nodes[end], source)]
                if not shape(links):
                    continue
                if length == 1:
                    return links
                for after in sorted(self._weak[end]):
                    fresh = after != start and onward[after] & targets
                    if fresh and (found := self._walk(after, length - 1, targets, shape, links)):
                        return found
        return None


def _spread(own: list[int], neighbours: Sequence[Iterable[int]], theirs: list[int]) -> list[int]:
    """Each node's own set joined with those of its neighbours."""
    joined = []
    for whole, others in zip(own, neighbours, strict=True):
        for other in others:
            whole |= theirs[other]
        joined.append(whole)
    return joined

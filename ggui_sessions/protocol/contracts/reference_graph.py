"""Finds the `$ref`s in a schema that have no target, form a loop, or make validation too costly."""

from collections.abc import Container, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ..documents import Json
from .dialect import DEFINITIONS, HOLDERS, IN_PLACE, children, pointer, pointer_steps, walk
from .findings import Path
from .wording import nearest, quote

_MAX_TARGETS = 500
_MAX_CHAIN = 32
_MAX_BRANCHING_PER_NODE = 100
_MAX_EXPANDED = 100_000
# The engine's work doubles with each level of these.
_UNEVALUATED = ("unevaluatedProperties", "unevaluatedItems")
_MAX_UNEVALUATED = 4

_Place = tuple[str, ...]
_Graph = dict[_Place, list[_Place]]


def reference_problems(schema: Json) -> Iterator[tuple[Path, str]]:
    nodes: dict[_Place, Any] = {tuple(map(str, path)): node for path, node in walk(schema)}
    links: dict[_Place, _Place] = {}
    broken = False
    for place, node in nodes.items():
        if isinstance(node, dict) and "$ref" in node:
            if problem := _link_problem(node["$ref"], nodes):
                broken = True
                yield place, problem
            links[place] = pointer_steps(node["$ref"])
    if not broken:
        yield from _growth_problems(nodes, links)


def _link_problem(reference: str, nodes: dict[_Place, Any]) -> str | None:
    if reference != "#" and not reference.startswith("#/"):
        return (
            f"$ref {quote(reference)} is not a pointer into this schema, and nothing is fetched. "
            'Put its target in this schema\'s "$defs" and write "#/$defs/Name".'
        )
    if pointer_steps(reference) in nodes:
        return None
    defined = (pointer(*place) for place in nodes if len(place) == 2 and place[0] in DEFINITIONS)
    meant = nearest(reference, defined, cutoff=0.8)
    fix = f"Did you mean {quote(meant)}?" if meant else 'Add it to this schema\'s own "$defs".'
    return f"$ref {quote(reference)} points at no schema; # is this entry's schema. {fix}"


def _growth_problems(
    nodes: dict[_Place, Any], links: dict[_Place, _Place]
) -> Iterator[tuple[Path, str]]:
    if len(set(links.values())) > _MAX_TARGETS:
        yield (), f"It refers to over {_MAX_TARGETS} definitions. Keep those that the card needs."
        return
    try:
        in_place = _graph(nodes, links, IN_PLACE)
        sizes = _sizes(in_place)
    except CycleError as cycle:
        message = "Its $ref leads back to itself. Recur only inside properties or items."
        yield next(place for place in cycle.args[1] if place in links), message
        return
    applied = _graph(nodes, _without_recursion(links), HOLDERS.difference(DEFINITIONS))
    unevaluated = {place[:-1] for place in nodes if place and place[-1] in _UNEVALUATED}
    if _longest_chain(in_place, nodes) > _MAX_CHAIN:
        yield (), f"$ref and branches nest over {_MAX_CHAIN} deep on one value. Flatten them."
    elif sum(sizes) > min(_MAX_BRANCHING_PER_NODE * len(nodes), _MAX_EXPANDED):
        yield (), "Its $refs expand to too many branches. Use fewer levels of $ref and branches."
    elif unevaluated and _longest_chain(applied, unevaluated) > _MAX_UNEVALUATED:
        limit = f"nest over {_MAX_UNEVALUATED} deep"
        yield (), f"Its unevaluated* keywords {limit}. Use additionalProperties or items instead."
    elif links and max(_sizes(applied)) > _MAX_EXPANDED:
        yield (), f"Its $refs expand to over {_MAX_EXPANDED:,} schemas. Use fewer levels."


def _graph(nodes: dict[_Place, Any], links: dict[_Place, _Place], keywords: set[str]) -> _Graph:
    graph = {
        place: [(*place, *map(str, step)) for step, _ in children(node, keywords)]
        for place, node in nodes.items()
    }
    for place, target in links.items():
        graph[place].append(target)
    return graph


def _sizes(graph: _Graph) -> list[int]:
    """The size of the tree that each node unfolds into."""
    sizes: dict[_Place, int] = {}
    for place in TopologicalSorter(graph).static_order():
        sizes[place] = 1 + sum(sizes[below] for below in graph[place])
    return list(sizes.values())


def _longest_chain(graph: _Graph, counted: Container[_Place]) -> int:
    chains: dict[_Place, int] = {}
    for place in TopologicalSorter(graph).static_order():
        longest = max((chains[below] for below in graph[place]), default=0)
        chains[place] = longest + (place in counted)
    return max(chains.values())


def _without_recursion(links: dict[_Place, _Place]) -> dict[_Place, _Place]:
    """The `$ref` links that are not recursive. Each target is one bit of the `reachable` sets."""
    bits = {target: 1 << index for index, target in enumerate(set(links.values()))}
    reachable = dict(bits)
    holders = dict.fromkeys(links, 0)
    for place, target in links.items():
        for length in range(len(place) + 1):
            outer = place[:length]
            if outer in bits and not (not outer and place and place[0] in DEFINITIONS):
                holders[place] |= bits[outer]
                reachable[outer] |= bits[target]
    for middle, bit in bits.items():
        for start in reachable:
            if reachable[start] & bit:
                reachable[start] |= reachable[middle]
    return {
        place: target for place, target in links.items() if not reachable[target] & holders[place]
    }

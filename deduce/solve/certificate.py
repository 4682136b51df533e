"""A deduction as a trace saves it. `docs/traces.md` gives the form."""

from typing import Any

from ..core.facts import Relation, Sum
from ..core.model import Model
from ..core.proof import cite, pairs
from .deduction import Deduction


def certificate(model: Model, deduction: Deduction) -> dict[str, Any]:
    """A deduction's conclusions and proof, as they are saved."""
    proof: dict[str, Any] = {"kind": _kind(deduction), "cites": [cite(model, c) for c in deduction.cites]}
    if deduction.split:
        proof["split"] = [model.names[variable] for variable in deduction.split]
    if deduction.cases:
        proof["cases"] = [
            {"suppose": list(model.pair(case.supposed))}
            | ({"or": pairs(model, case.others)} if case.others else {})
            | {"steps": [certificate(model, step) for step in case.steps]}
            for case in deduction.cases
        ]
    if deduction.witness:
        proof["witness"] = list(deduction.witness)
    entry = {"placed": pairs(model, deduction.placed), "removed": pairs(model, deduction.removed)}
    return {**entry, **({"contradiction": True} if deduction.contradiction else {}), "proof": proof}


def _kind(deduction: Deduction) -> str:
    if deduction.reveals:
        return "reveal"
    if deduction.witness:
        return "witness"
    if deduction.cases:
        return "what-if"
    relations = [citation for citation in deduction.cites if isinstance(citation, Relation)]
    if any(isinstance(relation, Sum) and relation.parts for relation in relations):
        return "linear"
    return "local" if relations else "clauses"

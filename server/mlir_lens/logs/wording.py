"""What the command line and editors say about a log."""

from mlir_lens.logs.index import Dump
from mlir_lens.logs.tracing import Sighting, Step

_VERBS = {"first": "already there at its first dump", "last": "still there at its last dump"}


def dump_as_json(dump: Dump) -> dict[str, object]:
    return {
        "number": dump.number,
        "line": dump.line,
        "pass": dump.header.title,
        "when": dump.header.when,
        "symbol": dump.subject.symbol,
        "op": dump.subject.op,
        "failed": dump.header.failed,
    }


def summary(step: Step) -> str:
    if step.event in _VERBS:
        text = f"{_VERBS[step.event]}, {step.op.printout.dump.number}"
    elif step.by:
        text = f"{step.event} by {step.by.header.title}, dump {step.by.number}"
    else:
        text = f"{step.event} by a pass that the log leaves out"
    return f"{text} (a guess)" if step.is_guess else text


def _sighting_as_json(op: Sighting) -> dict[str, object]:
    return {"number": op.printout.dump.number, "offset": op.line, "text": op.text}


def step_as_json(step: Step) -> dict[str, object]:
    return {
        "event": step.event,
        "number": step.by and step.by.number,
        "pass": step.by and step.by.header.title,
        "guess": step.is_guess,
        "summary": summary(step),
        "op": _sighting_as_json(step.op),
        "others": list(map(_sighting_as_json, step.others)),
    }

"""Remembers the verdict on each request, so that a request which arrives twice is carried out only once."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from vollschaf._modes.base import controls
from vollschaf._modes.base.requests import Reply, malformed
from vollschaf._modes.base.views import Verdict
from vollschaf._rules.error_words import explain
from vollschaf._rules.errors import ReasonedError
from vollschaf._table import Refusal

_REMEMBERED = 256
_MAX_ID = 100


class RequestLog:
    def __init__(self) -> None:
        self._verdicts: OrderedDict[str, Verdict] = OrderedDict()

    def earlier_verdict(self, fields: Any) -> Verdict | None:
        return self._verdicts.get(_id_of(fields))

    def decide(self, fields: Any, handle: Callable[[dict[str, Any]], Reply]) -> tuple[Verdict, Reply]:
        name = _id_of(fields)
        try:
            if not name:
                raise malformed("id")
            reply = handle(fields)
            verdict = Verdict(id=name, ok=True, message=reply.message)
        except Exception as error:
            reply, verdict = Reply(), refused(name, error)
        if name:
            self._verdicts[name] = verdict
            if len(self._verdicts) > _REMEMBERED:
                self._verdicts.popitem(last=False)
        return verdict, reply


def completed(verdict: Verdict, reply: Reply, allowed: frozenset[str] | None) -> Verdict:
    """Adds the dialog, file or address that only the page which asked is to get."""
    verdict = verdict.copy()
    try:
        if reply.goto:
            verdict["goto"] = reply.goto
        if dialog := reply.dialog:
            blocks = dialog["blocks"] if allowed is None else controls.only(dialog["blocks"], allowed)
            verdict["dialog"] = {"title": dialog["title"], "blocks": blocks}
        if reply.download:
            verdict["download"] = {"name": reply.download[0], "text": reply.download[1]()}
    except Exception as error:
        return refused(verdict["id"], error)
    return verdict


def refused(name: str, error: Exception) -> Verdict:
    reason = error.reason if isinstance(error, Refusal | ReasonedError) else "internal_error"
    return Verdict(
        id=name, ok=False, reason=reason, message=error.message if isinstance(error, Refusal) else explain(error)
    )


def _id_of(fields: Any) -> str:
    name = fields.get("id") if isinstance(fields, dict) else None
    return name if isinstance(name, str) and len(name) <= _MAX_ID and name.isprintable() else ""

"""Gives each request from the page one verdict, however often and by whichever way it arrives."""

from collections import OrderedDict
from typing import Any

from vollschaf._drawing.scene import Data
from vollschaf._modes.mode import Mode
from vollschaf._modes.requests import Refusal, Reply, Request
from vollschaf._rules.errors import ReasonedError
from vollschaf._text import board as words
from vollschaf._text.errors import explain
from vollschaf._widgets.stage import Stage

_REMEMBERED = 4096
_MAX_ID = 100


class Desk:
    def __init__(self) -> None:
        self._verdicts: OrderedDict[str, Data] = OrderedDict()

    def earlier_verdict(self, fields: Any) -> Data | None:
        return self._verdicts.get(_id_of(fields))

    def decide(self, fields: Any, stage: Stage) -> Data:
        name = _id_of(fields)
        try:
            reply = _grant(fields, stage.mode, stage.revision)
            if reply.switch:
                stage.switch(reply.switch)
            verdict = {"id": name, "ok": True, "message": reply.message}
        except Exception as error:
            reason = error.reason if isinstance(error, Refusal | ReasonedError) else "internal_error"
            message = error.message if isinstance(error, Refusal) else explain(error)
            reply, verdict = Reply(), {"id": name, "ok": False, "reason": reason, "message": message}
        if name:
            self._verdicts[name] = verdict
            if len(self._verdicts) > _REMEMBERED:
                self._verdicts.popitem(last=False)
        enclosures = {"dialog": reply.dialog, "download": reply.download}
        return verdict | {key: value for key, value in enclosures.items() if value}


def _id_of(fields: Any) -> str:
    name = fields.get("id") if isinstance(fields, dict) else None
    return name if isinstance(name, str) and len(name) <= _MAX_ID and name.isprintable() else ""


def _grant(fields: Any, mode: Mode, revision: int) -> Reply:
    if not _id_of(fields):
        raise Refusal("bad_request", words.BAD_REQUEST(name="id"))
    request = Request(fields)
    if request.text("type") in mode.NEEDS_CURRENT_VIEW and fields.get("revision") != revision:
        raise Refusal("stale", words.STALE)
    return mode.handle(request)

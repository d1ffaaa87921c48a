"""A stand-in for a phone, which talks to a server on this machine as the page does."""

import json
import socket
from itertools import count
from urllib.parse import urlsplit

from support.page import Page, whole_view
from websockets.sync.client import connect

_ids = count()


class Device(Page):
    def __init__(self, link, language="en", was="", **options):
        assert urlsplit(link).hostname.startswith("127.")
        self.link, self.state, self.verdicts = link, {}, []
        address = f"{link.replace('http', 'ws', 1)}.socket?was={was}"
        headers = {"Accept-Language": language}
        self.socket = connect(address, additional_headers=headers, proxy=None, max_size=None, **options).__enter__()
        self.until(lambda: "_view" in self.state)

    @property
    def view(self):
        return whole_view(self.state)

    def until(self, condition, seconds=30):
        """Reads what the server sends, until `condition` holds."""
        for _ in range(10_000):
            if condition():
                return
            delivery = json.loads(self.socket.recv(seconds))
            self.state |= delivery["state"]
            self.verdicts += [message["verdict"] for message in delivery["messages"] if "verdict" in message]
        raise AssertionError("It never happened.")

    def sees(self, text):
        self.until(lambda: text in self.says())

    def tell(self, message):
        self.socket.send(json.dumps(message))

    def ask(self, type, **fields):
        """Again if it was stale, as a person would."""
        for _ in range(3):
            request = self.stamp(type, **fields)
            self.tell({"request": request})
            self.until(lambda name=request["id"]: any(verdict["id"] == name for verdict in self.verdicts))
            if self.verdicts[-1].get("reason") != "stale" or "revision" in fields:
                break
        return self.verdicts[-1]

    def some_move(self):
        match self.view["choices"]:
            case {"kind": "place", "cells": cells}:
                return f"@{cells[0]}"
            case {"kind": "split", "stacks": stacks}:
                origin, ways = next(iter(stacks.items()))
                return f"{origin}>{ways['paths'][0][-1]}:{(ways['most'] + 1) // 2}"
        return None

    def close(self):
        self.socket.close()


def join(door, name, **options):
    """Comes in by the link `door`, and returns the device at its seat."""
    newcomer = Device(door, **options)
    token = newcomer.do("join", name=name)["goto"]
    newcomer.close()
    return Device(f"{door.rpartition('/')[0]}/{token}", **options)


def is_listening(link):
    with socket.socket() as probe:
        return probe.connect_ex((urlsplit(link).hostname, urlsplit(link).port)) == 0


def id_of(classroom, name):
    return classroom._room.seating.called(name, removed_too=True).id

"""A class on loopback, against `vollschaf host` in a process of its own.

python benchmarks/devices.py load [devices] [seconds]    each game has a move a second from each device
python benchmarks/devices.py faults [cuts] [kills]       no acknowledged move may be lost or doubled
"""

import asyncio
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from time import monotonic
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

import vollschaf as vs
from vollschaf._classroom import Room

LONGEST_RUN = 280
ROOMY = vs.Position.from_stacks(vs.Position.named("meadow", 4).cells, {}, rules=vs.Rules(sheep=32))
"""Twice the usual field, so that a game lasts through a run."""

_ids = count()
rng = Random(1)


def fill_room(folder: str, devices: int, start: vs.Position) -> list[str]:
    room = Room(folder)
    tokens = [room.seating.join(f"Pupil {number}") for number in range(devices)]
    pupils = list(room.pupils)
    room.start(list(zip(pupils[::2], pupils[1::2], strict=True)), start, rung=1, new_round=True)
    return tokens


@contextmanager
def hosting(folder: str) -> Iterator[tuple[psutil.Process, str]]:
    """Ends with a kill. Gives the process, and the address of the teacher's page."""
    command = [sys.executable, "-m", "vollschaf", "host", folder, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        try:
            assert host.stdout is not None
            yield psutil.Process(host.pid), host.stdout.readline().split()[-1].replace("http", "ws", 1)
        finally:
            host.kill()


class Device:
    """It behaves as the page does: it comes back by itself, and repeats a request that has no verdict."""

    def __init__(self, address: str, pace: float) -> None:
        self.address, self.pace = f"{address}.socket", pace
        self.socket: ClientConnection | None = None
        self.request: dict[str, Any] | None = None
        self.sent: dict[int, float] = {}
        self.seen: dict[int, float] = {}
        self.acknowledged: dict[int, str] = {}
        self.chosen: set[tuple[int, str]] = set()
        self._view: dict[str, Any] = {}
        self._ply = 0

    async def run(self) -> None:
        for _ in range(100_000):
            with suppress(OSError, WebSocketException):
                async with connect(self.address, proxy=None, ping_interval=None) as self.socket:
                    if self.request:
                        await self.socket.send(json.dumps({"request": self.request}))
                    async for text in self.socket:
                        self._receive(json.loads(text))
            self.socket = None
            await asyncio.sleep(0.05)

    async def play(self) -> None:
        await asyncio.sleep(rng.random() * self.pace)
        for _ in range(100_000):
            await asyncio.sleep(self.pace)
            if self.socket and not self.request and (move := self._move()):
                stamp = {"id": str(next(_ids)), "seat": self._view["acting"], "revision": self._view["revision"]}
                self.request = {"type": "move", "move": move, "ply": self._ply + 1, **stamp}
                self.sent[self._ply + 1] = monotonic()
                self.chosen.add((self._ply + 1, move))
                with suppress(WebSocketException):
                    await self.socket.send(json.dumps({"request": self.request}))

    def _receive(self, delivery: dict[str, Any]) -> None:
        if "_view" in delivery["state"]:
            self._view = json.loads(delivery["state"]["_view"])
            self._ply = sum(len(block["entries"]) for block in self._view["panel"] if block["kind"] == "moves")
            self.seen.setdefault(self._ply, monotonic())
        for verdict in (message["verdict"] for message in delivery["messages"] if "verdict" in message):
            if self.request and verdict["id"] == self.request["id"]:
                if verdict["ok"]:
                    self.acknowledged[self.request["ply"]] = self.request["move"]
                self.request = None

    def _move(self) -> str | None:
        match self._view.get("choices"):
            case {"kind": "place", "cells": cells}:
                return f"@{rng.choice(cells)}"
            case {"kind": "split", "stacks": stacks}:
                origin, ways = rng.choice(list(stacks.items()))
                return f"{origin}>{rng.choice(ways['paths'])[-1]}:{(ways['most'] + 1) // 2}"
        return None


def devices_for(page: str, tokens: list[str], pace: float) -> list[Device]:
    return [Device(f"{page.rpartition('/')[0]}/{token}", pace) for token in tokens]


async def load(count: int = 40, seconds: int = 12) -> None:
    with tempfile.TemporaryDirectory() as folder:
        tokens = fill_room(folder, count, vs.Position.named("meadow"))
        with hosting(folder) as (host, page):
            devices, teacher = devices_for(page, tokens, 1), Device(page, 1)
            tasks = [asyncio.create_task(device.run()) for device in (*devices, teacher)]
            for _ in range(600):
                await asyncio.sleep(0.1)
                if teacher.socket and all(device.seen for device in devices):
                    break
            assert teacher.socket is not None
            await teacher.socket.send(json.dumps({"request": {"type": "tab", "name": "games", "id": "live"}}))
            await asyncio.sleep(2)
            tasks += [asyncio.create_task(device.play()) for device in devices]
            await asyncio.sleep(min(seconds, LONGEST_RUN))
            end, memory = monotonic(), host.memory_info().rss / 1e6
            for task in tasks:
                task.cancel()
    delays = [
        1000 * (min((when for later, when in devices[n ^ 1].seen.items() if later >= ply), default=end) - sent)
        for n, device in enumerate(devices)
        for ply, sent in device.sent.items()
    ]
    cuts = quantiles(delays, n=20)
    print(f"{count} devices, {len(delays)} moves: median {cuts[9]:.0f} ms, 95% {cuts[18]:.0f} ms, {memory:.0f} MB")


async def faults(cuts: int = 1000, kills: int = 20) -> None:
    with tempfile.TemporaryDirectory() as folder:
        tokens, made = fill_room(folder, 40, ROOMY), 0
        devices: list[Device] = []
        tasks: list[asyncio.Task[None]] = []
        for life in range(1, kills + 1):
            with hosting(folder) as (_, page):
                devices = devices or devices_for(page, tokens, 0.2)
                tasks = tasks or [
                    asyncio.create_task(job) for device in devices for job in (device.run(), device.play())
                ]
                for _ in range(2000):
                    await asyncio.sleep(0.02)
                    if made >= cuts * life // kills:
                        break
                    connected = [device for device in devices if device.socket]
                    # Preferably one with a move on its way.
                    if (
                        victims := [device for device in connected if device.request and rng.random() < 0.5]
                        or connected
                    ):
                        victim = rng.choice(victims)
                        assert victim.socket is not None
                        victim.socket.transport.abort()
                        victim.socket, made = None, made + 1
        for task in tasks:
            task.cancel()
        games = [vs.Game.load(Path(folder, "games", match.file)) for match in Room(folder, read_only=True).matches]
    lost = doubled = 0
    for number, game in enumerate(games):
        played, pair = set(enumerate(map(str, game.moves), 1)), devices[2 * number : 2 * number + 2]
        lost += sum(move not in played for device in pair for move in device.acknowledged.items())
        doubled += len(played - pair[0].chosen - pair[1].chosen) + game.notation().count("(")
    acknowledged = sum(len(device.acknowledged) for device in devices)
    print(f"{made} cuts, {kills} kills, {acknowledged} acknowledged moves: {lost} lost, {doubled} doubled")


if __name__ == "__main__":
    asyncio.run((faults if sys.argv[1:2] == ["faults"] else load)(*map(int, sys.argv[2:])))

"""A clock that a test can set."""

from datetime import datetime, timedelta

FIRST_LESSON = datetime(2026, 9, 1, 9)


def stopped_clock(monkeypatch):
    class Clock(datetime):
        time = FIRST_LESSON

        @classmethod
        def now(cls):
            return cls.time

        @classmethod
        def jump(cls, **how_far):
            cls.time += timedelta(**how_far)

    monkeypatch.setattr("vollschaf._boards.people.person.datetime", Clock)
    return Clock

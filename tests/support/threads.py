"""Lets a test choose the order in which two threads meet."""

from threading import Event, Thread


class Pause:
    """Holds up the first thread that calls it, until the test lets that go on."""

    def __init__(self):
        self.reached, self.over = Event(), Event()

    def __call__(self):
        if not self.reached.is_set():
            self.reached.set()
            assert self.over.wait(30)

    def before(self, function):
        return lambda *arguments, **options: self() or function(*arguments, **options)


def started(work):
    thread = Thread(target=work, daemon=True)
    thread.start()
    return thread

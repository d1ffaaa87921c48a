"""Boards on pages of their own, as guests get them: the same bundle as in a notebook, with no Jupyter to wait for."""

from contextlib import contextmanager

from vollschaf._boards.context import ViewerContext
from vollschaf._boards.server.host import Host
from vollschaf._boards.server.visitor import Visitor
from vollschaf._boards.table.guests import new_token
from vollschaf._classroom.lobby import WaitingScreen

PHONE = {"width": 390, "height": 720}
PROJECTOR = {"width": 1280, "height": 720}
LAPTOP = {"width": 1366, "height": 768}


class LonePages:
    def __init__(self):
        self._hosting = Host(None, largest_message=10**7)
        self._hosting.serve(network=False)
        assert not self._hosting.problem

    def link(self, board):
        """To a page that works `board`, which is any widget of the package, with all the rights of its owner."""
        token, visitor = new_token(), Visitor(WaitingScreen(ViewerContext(), "", paused=False))
        visitor.viewer.close()
        # The widget's own viewer, so that its traits and observers follow the page. Its mode must never have a second
        # one, whose search would overwrite the first's results.
        visitor.viewer = board._viewer
        visitor.viewer._send = visitor._send
        self._hosting.visitors[token] = visitor
        return self._hosting.link(token)

    def dismiss_all(self):
        for token in list(self._hosting.visitors):
            self._hosting.dismiss(token)


@contextmanager
def lone_pages():
    pages = LonePages()
    try:
        yield pages
    finally:
        pages.dismiss_all()
        pages._hosting.stop()

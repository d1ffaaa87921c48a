"""Firefox and WebKit as the system has them. Playwright drives only its own builds, so these go by WebDriver."""

import base64
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
import websocket
from selenium import webdriver
from selenium.webdriver.remote.command import Command
from selenium.webdriver.webkitgtk.service import Service

ENTER, TAB, ESCAPE = "\ue007", "\ue004", "\ue00c"
PATIENCE = 60


def _until(find, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.03)
    return found


class EnginePage:
    """An engine adds goto(url), resize(width, height), screenshot(path), _run(expression) and _perform(source)."""

    def evaluate(self, expression):
        return json.loads(self._run(f"JSON.stringify(({expression}) ?? null)"))

    def wait_for(self, expression):
        return _until(lambda: self.evaluate(expression), expression)

    def each(self, selector, expression):
        """The value of `expression` for each element, which it calls `it`."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(it => {expression})")

    def wait_for_text(self, text, selector="body"):
        self.wait_for(f"document.querySelector({json.dumps(selector)})?.textContent.includes({json.dumps(text)})")

    def click(self, selector):
        self._click(f"document.querySelector({json.dumps(selector)})")

    def press(self, name):
        """Clicks the button with this name."""
        named = f"it => (it.getAttribute('aria-label') ?? it.textContent) === {json.dumps(name)}"
        self._click(f"[...document.querySelectorAll('button')].findLast({named})")

    def type(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keys", "actions": actions})

    def _click(self, element):
        """With the mouse, once the element is there, at rest and under nothing else."""
        middle = f"""(it => {{
            if (!it || document.getAnimations().some(one => one instanceof CSSTransition)) return;
            if (!it.dataset.hex) it.scrollIntoView({{block: "nearest"}});
            const box = it.getBoundingClientRect();
            const point = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
            return it.contains(document.elementFromPoint(...point)) && point;
        }})({element})"""

        def middle_at_rest():
            before = self.wait_for(middle)
            self._let_a_frame_pass()  # A board learns its size only when it is drawn, and then moves its parts.
            return self.evaluate(middle) == before and before

        x, y = _until(middle_at_rest, f"{element} to rest")
        actions = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
        actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform({"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions})

    def _let_a_frame_pass(self):
        self.evaluate("window.isDrawn = false, requestAnimationFrame(() => setTimeout(() => isDrawn = true))")
        self.wait_for("window.isDrawn")

    @contextmanager
    def changing(self):
        """Waits, at its end, until Python has sent a new position."""
        revision = "document.querySelector('.vs-root')?.dataset.revision"
        before = self.wait_for(revision)
        yield
        self.wait_for(f"{revision} !== '{before}'")


class _Firefox(EnginePage):
    """Speaks WebDriver BiDi, which Firefox has built in: Debian has no geckodriver."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def resize(self, width, height):
        self._call("browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height})

    def screenshot(self, path):
        picture = self._call("browsingContext.captureScreenshot", context=self._tab)
        Path(path).write_bytes(base64.b64decode(picture["data"]))

    def _run(self, expression):
        reply = self._call("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False)
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    def _perform(self, source):
        self._call("input.performActions", context=self._tab, actions=[source])


class _WebKit(EnginePage):
    def __init__(self, driver):
        self._driver = driver
        self.goto, self.screenshot = driver.get, driver.save_screenshot

    def resize(self, width, height):
        beside, above = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._driver.set_window_size(width + beside, height + above)
        self.wait_for(f"innerWidth === {width} && innerHeight === {height}")

    def _run(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def _perform(self, source):
        self._driver.execute(Command.W3C_ACTIONS, {"actions": [source]})


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.getenv("VOLLSCHAF_ALL_BROWSERS") == "1" else pytest.skip)(f"{names[0]} is not installed")
    return path


def _at_home_in(folder):
    return os.environ | dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))


@contextmanager
def _announcing(command, folder, pattern):
    """Runs `command` until the block ends, and gives the first match of `pattern` in what it prints."""
    log = folder / "log"
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=_at_home_in(folder))

    def announced():
        assert process.poll() is None, log.read_text()
        return re.search(pattern, log.read_text(), re.MULTILINE)

    try:
        yield _until(announced, command[0])[1]
    finally:
        process.terminate()
        process.wait(PATIENCE)


@contextmanager
def firefox(folder):
    program = _program("firefox-esr", "firefox")
    command = [program, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
    with _announcing(command, folder, r"BiDi listening on (\S+)\n") as address:
        socket = websocket.create_connection(
            f"{address}/session", PATIENCE, suppress_origin=True, http_no_proxy=["127.0.0.1"]
        )
        try:
            yield _Firefox(socket)
        finally:
            socket.close()


@contextmanager
def webkit(folder):
    program, screen = _program("WebKitWebDriver"), _program("Xvfb")
    with _announcing([screen, "-displayfd", "1", "-screen", "0", "1600x1000x24"], folder, r"^(\d+)\n") as display:
        for toolkit in ("gtk-3.0", "gtk-4.0"):  # Or the browser's own toolbar is wider than a phone.
            (folder / toolkit).mkdir()
            (folder / toolkit / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
        env = _at_home_in(folder) | {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with webdriver.WebKitGTK(service=Service(program, env=env)) as driver:
            yield _WebKit(driver)


ENGINES = {"firefox": firefox, "webkit": webkit}

"""A board in a page of any host, used as a person would."""

import tarfile
from contextlib import contextmanager

from playwright.sync_api import expect

from vollschaf._cli.runtime import npm_archive

AXE_VERSION = "4.14.1"

expect.set_options(timeout=30_000)


class BoardPage:
    def __init__(self, root):
        self.root, self.page = root, root.page
        self.status = root.locator(".vs-table .vs-status")
        self.advice = root.locator(".vs-advice")
        self.offered = root.locator("[data-offered]")
        self.moves = root.locator(".vs-moves li")
        root.locator("[data-hex], .vs-stage").first.wait_for()

    def cell(self, cell):
        name = cell if isinstance(cell, str) else f"{cell[0]},{cell[1]}"
        return self.root.locator(f'[data-hex="{name}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def offers(self):
        return self.offered.evaluate_all("cells => cells.map(cell => cell.dataset.hex)")

    def stacks(self):
        """The number drawn on each stack, by cell."""
        pairs = self.root.locator("[data-stack]").evaluate_all("all => all.map(s => [s.dataset.stack, s.textContent])")
        return {cell: int(number or 1) for cell, number in pairs}

    @contextmanager
    def changing(self):
        """Waits, at its end, until Python has sent a new position."""
        revision = self.root.get_attribute("data-revision")
        yield
        expect(self.root).not_to_have_attribute("data-revision", revision)

    def split(self, origin, target, sheep=None):
        self.cell(origin).click()
        self.cell(target).click()
        if sheep:
            self.page.keyboard.type(str(sheep))
        with self.changing():
            self.cell(target).click()

    def at_rest(self):
        """Waits until the camera has stopped gliding."""
        self.root.evaluate(
            """async root => {
                await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
                const glides = root.getAnimations({subtree: true}).filter(one => one instanceof CSSTransition);
                await Promise.allSettled(glides.map(glide => glide.finished));
            }"""
        )

    def middle_of(self, cell):
        self.at_rest()
        box = self.cell(cell).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, *moments):
        """Each moment lists the points of the fingers that are down. They lift after the last."""
        screen = self.page.context.new_cdp_session(self.page)
        for number, points in enumerate([*moments, []]):
            kind = "touchEnd" if not points else "touchMove" if number else "touchStart"
            if not points:
                self.page.wait_for_timeout(120)  # Or it would be a fling.
            fingers = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        screen.detach()

    def tap(self, cell):
        """With a finger: drags the cell into sight, and taps again if the first tap has only zoomed in."""
        for _ in range(20):
            (x, y), frame = self.middle_of(cell), self.root.locator(".vs-field").bounding_box()
            across, down = frame["width"] / 2, frame["height"] / 2
            middle = frame["x"] + across, frame["y"] + down
            reach = max(abs(x - middle[0]) / across, abs(y - middle[1]) / down)
            if reach < 0.98:
                break
            self.touch([middle], [(middle[0] - (x - middle[0]) / reach / 2, middle[1] - (y - middle[1]) / reach / 2)])
        is_small, offers = self.cell(cell).bounding_box()["width"] < 40, self.offers()
        self.cell(cell).tap()
        self.at_rest()
        if is_small and self.offers() == offers and not self.button("Go").or_(self.button("Los")).count():
            self.cell(cell).tap()

    def is_over(self):
        return self.root.locator("[data-state=winner]").count() > 0

    def wait_for_turn(self):
        """Returns False if the game ends instead."""
        self.root.locator("[data-offered], [data-state=winner]").first.wait_for(state="attached")
        return not self.is_over()

    def make_some_move(self, rng, press=lambda cell: cell.click()):
        """In the placing or splitting phase."""
        first = self.cell(rng.choice(self.offers()))
        placing = not self.stacks().get(first.get_attribute("data-hex"))
        with self.changing():
            press(first)
            if not placing:
                expect(first).not_to_have_attribute("data-offered", "true")
                target = self.cell(rng.choice(self.offers()))
                press(target)
                press(target)

    def accessibility_violations(self):
        if not self.page.evaluate("!!window.axe"):
            with tarfile.open(npm_archive("axe-core", AXE_VERSION)) as archive:
                self.page.evaluate(archive.extractfile("package/axe.min.js").read().decode() + ";0")
        return self.root.evaluate(
            """async root => (await axe.run(root, {resultTypes: ["violations"]})).violations.map(
                fault => [fault.id, fault.nodes.map(node => node.html.slice(0, 120) + node.failureSummary)])"""
        )

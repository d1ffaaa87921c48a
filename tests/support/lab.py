"""A real JupyterLab, and a notebook in it."""

import ast
import json
import secrets
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from support.board_page import BoardPage
from support.browser import free_port, private_jupyter, serving
from support.lone_page import LAPTOP

PANEL = "jupyterapp.shell.currentWidget"
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}


@dataclass
class Lab:
    url: str
    token: str
    folder: Path

    def open(self, browser, *, name=None, **context_options):
        """A page of its own on the notebook `name`, by default a new one with `vs` imported."""
        context = browser.new_context(**{"viewport": LAPTOP, "locale": "en-GB"} | context_options)
        context.set_default_timeout(45_000)
        path = name or f"{secrets.token_hex(4)}.ipynb"
        if not name:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(nbformat.v4.new_notebook(metadata=kernel), self.folder / path)
        page = context.new_page()
        page.goto(f"{self.url}/doc/workspaces/w{secrets.token_hex(4)}/tree/{path}?token={self.token}")
        notebook = Notebook(page)
        page.evaluate("jupyterapp.shell.collapseLeft()")
        if not name:
            notebook.execute("import vollschaf as vs")
        return notebook


@contextmanager
def running_lab(folder, settings=None, options=()):
    port, token, env = free_port(), secrets.token_hex(16), private_jupyter(folder)
    for plugin, values in (SETTINGS | (settings or {})).items():
        file = Path(env["JUPYTER_CONFIG_DIR"], "lab", "user-settings", f"{plugin}.jupyterlab-settings")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command += [f"--IdentityProvider.token={token}", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    with serving([*command, *options], port, folder, env) as url:
        yield Lab(url, token, Path(folder))


class Notebook:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: "blob:" in (error.stack or "") and self.errors.append(error.stack))
        self.wait_for_kernel()

    def wait_for_kernel(self):
        kernel = f"window.{PANEL.replace('.', '?.')}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def add_cell(self, code, *, wait=True):
        """Runs `code` in a new last cell."""
        self.page.evaluate(
            f"""async ([source, wait]) => {{
                const notebook = {PANEL}.content, cells = notebook.model.sharedModel;
                if (cells.cells.length === 1 && !cells.cells[0].getSource()) cells.cells[0].setSource(source);
                else cells.addCell({{cell_type: "code", source, metadata: {{trusted: true}}}});
                notebook.activeCellIndex = cells.cells.length - 1;
                const running = jupyterapp.commands.execute("notebook:run-cell");
                if (wait) await running;
            }}""",
            [code, wait],
        )
        cell = self.page.locator(".jp-Notebook .jp-Cell").nth(len(self.cells()) - 1)
        failure = cell.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert not failure.count(), failure.first.inner_text()
        return cell

    def show(self, code):
        """Runs a cell that ends in a board, and returns that board."""
        board = BoardPage(self.add_cell(code).locator(".vs-root"))
        board.root.evaluate("root => root.scrollIntoView({block: 'center'})")
        return board

    def execute(self, code, expression="None"):
        """Runs `code` outside any cell, and returns the value of `expression`, which must be a literal."""
        reply = self.page.evaluate(
            f"""async ([code, value]) => (await {PANEL}.sessionContext.session.kernel
                .requestExecute({{code, user_expressions: {{value}}}}).done).content""",
            [code, f"repr(({expression}))"],
        )
        assert reply["status"] == "ok", reply
        value = reply["user_expressions"]["value"]
        assert value["status"] == "ok", value
        return ast.literal_eval(ast.literal_eval(value["data"]["text/plain"]))

    def value(self, expression):
        return self.execute("", expression)

    def cells(self):
        return self.page.evaluate(f"{PANEL}.content.model.sharedModel.cells.map(c => [c.cell_type, c.getSource()])")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
        )

    def set_theme(self, theme):
        """`theme` is "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']").wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")

    def clear(self):
        self.page.evaluate(
            f"""() => {{
                const cells = {PANEL}.content.model.sharedModel;
                cells.addCell({{cell_type: "code", source: "", metadata: {{trusted: true}}}});
                cells.deleteCellRange(0, cells.cells.length - 1);
            }}"""
        )

    def close(self):
        self.page.evaluate(f"async () => {{ await {PANEL}?.sessionContext?.shutdown() }}")
        self.page.context.close()

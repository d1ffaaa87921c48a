"""The `vollschaf` command."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path

from vollschaf import __version__
from vollschaf._base.text import LANGUAGES
from vollschaf._cli import host, lab, lite, play
from vollschaf._cli.errors import CommandError


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # On Windows, a pipe's code page may lack a letter of a folder's name.
        sys.stdout.reconfigure(errors="replace")
    parser = _parser()
    options, for_jupyter = parser.parse_known_args(arguments)
    if for_jupyter and options.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(for_jupyter)}")
    try:
        if options.command == "lab":
            lab.start(options.folder, options.language, for_jupyter)
        elif options.command == "lite":
            lite.build_site(
                options.site, notebooks=options.notebooks, solutions=options.solutions, language=options.language
            )
        elif options.command == "play":
            play.start(options.folder, language=options.language, browser=options.browser)
        elif options.command == "host":
            settings = {name: getattr(options, name) for name in ("network", "address", "port", "language", "browser")}
            host.start(options.folder, **settings)
        else:
            parser.print_help()
    except (CommandError, OSError) as error:
        sys.exit(f"vollschaf {options.command}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _folder(text: str) -> Path:
    return Path(text).expanduser().resolve()


def _parser() -> ArgumentParser:
    parser = ArgumentParser("vollschaf", description="The board game Voll Schaf in Jupyter.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"vollschaf {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands")

    for_play = commands.add_parser(
        "play",
        help="play, learn and solve puzzles in the browser, with no notebook",
        description="Opens a menu with the game, puzzles, quizzes and lessons. It works only on this computer.",
        allow_abbrev=False,
    )
    for_play.add_argument("--folder", type=_folder, help=f"where progress is kept (default: ~/{play.FOLDER_NAME})")
    for_play.add_argument("--language", choices=LANGUAGES, help="default: the browser's own")
    for_play.add_argument("--no-browser", dest="browser", action="store_false", help="only print the link")

    for_lab = commands.add_parser(
        "lab",
        help="open the notebooks in JupyterLab",
        description="Copies the notebooks to a folder and opens JupyterLab there. Files that exist are left alone.",
        epilog="Any other option, such as --port=9999 or --no-browser, is passed on to JupyterLab.",
        allow_abbrev=False,
    )
    for_lab.add_argument("--folder", type=_folder, help=f"where the notebooks are kept (default: {lab.FOLDER_NAME})")
    for_lab.add_argument("--language", choices=LANGUAGES, default="en", help="of the notebook and JupyterLab's menus")

    for_lite = commands.add_parser(
        "lite",
        help="build a web site on which the notebooks run with nothing installed",
        description="Builds a static JupyterLite site that loads nothing from other hosts.",
        allow_abbrev=False,
    )
    for_lite.add_argument("site", nargs="?", type=_folder, default="site", help="the folder to write (default: site)")
    for_lite.add_argument(
        "--notebooks", type=_folder, metavar="FOLDER", help="publish these instead of the bundled ones"
    )
    for_lite.add_argument("--solutions", action="store_true", help="publish folders named 'solutions' too")
    for_lite.add_argument("--language", choices=LANGUAGES, help="of the first page (default: each browser's own)")

    for_host = commands.add_parser(
        "host",
        help="run a classroom, with no notebook",
        description="Opens the teacher's page of a class whose pupils join in their own browsers.",
        allow_abbrev=False,
    )
    for_host.add_argument(
        "folder", nargs="?", type=_folder, default="classroom", help="where the class is kept (default: classroom)"
    )
    for_host.add_argument("--network", action="store_true", help="let other devices on this network in")
    for_host.add_argument("--port", type=int, help="default: the same as last time, or any that is free")
    for_host.add_argument("--address", help="how links begin behind a proxy, with {port} for the port")
    for_host.add_argument("--language", choices=LANGUAGES, help="of all screens (default: each browser's own)")
    for_host.add_argument("--no-browser", dest="browser", action="store_false", help="only print the teacher's link")
    return parser

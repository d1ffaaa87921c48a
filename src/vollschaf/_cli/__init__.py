"""The `vollschaf` command."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from vollschaf import __version__
from vollschaf._cli import lab, lite
from vollschaf._cli.errors import CommandError
from vollschaf._cli.notebooks import FIRST_NOTEBOOK


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options, for_jupyter = parser.parse_known_args(arguments)
    if for_jupyter and options.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(for_jupyter)}")
    try:
        if options.command == "lab":
            lab.start(options.folder, options.language, for_jupyter)
        elif options.command == "lite":
            lite.build_site(options.site, notebooks=options.notebooks, solutions=options.solutions)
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

    for_lab = commands.add_parser(
        "lab",
        help="open the notebooks in JupyterLab",
        description="Copies the notebooks to a folder and opens JupyterLab there. Files that exist are left alone.",
        epilog="Any other option, such as --port=9999 or --no-browser, is passed on to JupyterLab.",
        allow_abbrev=False,
    )
    for_lab.add_argument("--folder", type=_folder, help=f"where the notebooks are kept (default: {lab.FOLDER_NAME})")
    for_lab.add_argument("--language", choices=FIRST_NOTEBOOK, default="en", help="of the notebook that is opened")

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
    return parser

"""The artwork and palette. The TypeScript painter is bundled with the same file."""

import json
from importlib.resources import files
from typing import Any

ART: dict[str, Any] = json.loads(files(__package__).joinpath("artwork.json").read_text(encoding="utf-8"))

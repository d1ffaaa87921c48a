"""Pictures inside HTML."""

from base64 import b64encode
from html import escape


def image(svg: str, description: str) -> str:
    """As an `img`, which Jupyter shows even in a notebook that it doesn't trust."""
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'

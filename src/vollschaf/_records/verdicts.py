"""A person's own verdict on a move, such as ! or ??. It is the first word of the move's comment."""

VERDICTS = ("!", "!!", "!?", "?!", "?", "??")


def split_verdict(comment: str) -> tuple[str, str]:
    """Returns the verdict, which may be empty, and the rest of the comment."""
    first, rest = [*comment.split(maxsplit=1), "", ""][:2]
    return (first, rest) if first in VERDICTS else ("", comment)


def with_verdict(comment: str, verdict: str) -> str:
    return " ".join(filter(None, [verdict, split_verdict(comment)[1]]))

"""The errors for an unknown option and for a result that would be too large."""

MAX_CELLS = 4_000_000


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise ValueError(f"That is too large: the answer may have at most {MAX_CELLS:,} cells.")


def unknown(option: str, given: object, *known: str) -> ValueError:
    return ValueError(f"The {option} is one of {', '.join(map(repr, known))}, not {given!r}.")

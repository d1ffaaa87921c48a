"""What the functions say to an option that they don't know."""


def unknown(option: str, given: object, *known: str) -> ValueError:
    return ValueError(f"The {option} is one of {', '.join(map(repr, known))}, not {given!r}.")

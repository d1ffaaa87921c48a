"""Coverage-guided fuzzing; needs `pip install atheris`.

python tests/fuzzing/fuzz.py position|game|requests -max_total_time=180
"""

import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))
with atheris.instrument_imports(include=["vollschaf"], exclude=["vollschaf._engine.search"]):
    from support import fuzz_targets as targets

    TYPES = targets.request_types()


def position(data):
    text = data.decode(errors="replace")
    targets.read_position(text)
    targets.play_move(text)


def requests(data):
    source = atheris.FuzzedDataProvider(data)
    kind, sent = source.PickValueInList(sorted(targets.BOARDS)), []
    while source.remaining_bytes() and len(sent) < 12:
        request = {"type": source.PickValueInList(TYPES)}
        for _ in range(source.ConsumeIntInRange(0, 5)):
            value = source.PickValueInList(targets.VALUES) if source.ConsumeBool() else source.ConsumeUnicode(8)
            request[source.PickValueInList(targets.FIELDS[:-1])] = value
        sent.append(request)
    targets.send_requests(kind, sent)


if __name__ == "__main__":
    target, samples = {
        "position": (position, [*targets.POSITION_SAMPLES, "0,0>4,0:1"]),
        "game": (targets.read_game, [targets.GAME_SAMPLE]),
        "requests": (requests, ["abcdefgh" * 8]),
    }[sys.argv[1]]
    corpus = Path(tempfile.mkdtemp(prefix="vollschaf-fuzz-"))
    for number, sample in enumerate(samples):
        (corpus / str(number)).write_bytes(sample.encode())
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={corpus}/", "-timeout=10", *sys.argv[2:]], target)
    atheris.Fuzz()

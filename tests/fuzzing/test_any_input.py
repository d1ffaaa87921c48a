import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import fuzz_targets as targets

NOISE = st.text('0123456789-+,.:/|>@#="() \n\r\trbkwht%\u2212\ufeff\u0130\u00b2\u2028', max_size=6) | st.text(
    max_size=3
)


@st.composite
def damaged(draw, samples):
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(NOISE) + text[at + draw(st.integers(0, 4)) :]
    return text


@given(damaged(targets.POSITION_SAMPLES) | st.text())
@settings(max_examples=400)
@pytest.mark.slow
def test_any_position_text(text):
    targets.read_position(text)


@given(damaged([targets.GAME_SAMPLE]).map(str.encode) | st.binary())
@settings(max_examples=400)
def test_any_game_file(data):
    targets.read_game(data)


@given(damaged(["0,0>4,0:1", "@0,0", "0,0+0,1+1,0+1,1"]))
def test_any_move_text(text):
    targets.play_move(text)


requests = st.fixed_dictionaries(
    {"type": st.sampled_from(targets.request_types())},
    optional={name: st.sampled_from(targets.VALUES) for name in targets.FIELDS[:-2]},
)


@given(
    st.sampled_from(sorted(targets.BOARDS)),
    st.lists(requests | st.sampled_from(targets.VALUES), min_size=6, max_size=12),
)
@settings(max_examples=40)
@pytest.mark.slow
def test_any_nonsense_gets_a_verdict(kind, requests):
    targets.send_requests(kind, requests)

from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from wordlab.spelling.candidates import NearWords
from wordlab.spelling.sounds import SoundAlikes


@given(
    st.sampled_from(["", "abcab", "abcabcab"]),  # so that edits fall around the last letter filed
    st.lists(st.text("abcá𝒳", min_size=1, max_size=6), unique=True, max_size=40),
    st.text("abcdá𝒳", max_size=7),
    st.integers(0, 9),
)
def test_the_index_finds_what_a_scan_finds(shared, words, typo, edits):
    for join in (lambda word: shared + word, lambda word: word + shared):
        distances = {join(word): OSA.distance(join(typo), join(word)) for word in words}
        expected = {word: steps for word, steps in distances.items() if steps <= edits}
        assert NearWords(distances).within(join(typo), edits) == expected


def test_words_are_found_by_their_sound():
    french = SoundAlikes(["bateau", "pharmacie", "question", "maison"], "fr")
    assert [list(french.like(typo)) for typo in ("bato", "farmassi", "kestion", "zut")] == [
        ["bateau"],
        ["pharmacie"],
        ["question"],
        [],
    ]
    assert SoundAlikes(["letter", "alter"], None).like("ltr") == {"letter": 3}

from . import assert_sturdy, chapter


def test_short_words_lie_on_one_island_and_long_ones_are_scattered():
    (figure,) = chapter(0).figures
    assert_sturdy(figure)
    for length, low, high in [(4, 0.9, 1), (9, 0, 0.05)]:
        figure.controls["length"].value = length
        largest = figure.figure.axes[0].patches[0]
        assert low < (largest.theta2 - largest.theta1) / 360 < high

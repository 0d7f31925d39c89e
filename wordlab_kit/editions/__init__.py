"""Copies of the course: for students or with the solutions, and in each language."""

from wordlab import bundled

NOTEBOOKS = bundled.locate("notebooks")  # the worked English edition, which is the one source
LOCALES = NOTEBOOKS / "locales"  # each other language's catalogues and pictures

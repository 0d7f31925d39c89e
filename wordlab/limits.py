"""The largest inputs that wordlab accepts. Each is far above real use; docs/files.md says why."""

UNPACKED_BYTES = 256 * 2**20  # of a word list, once uncompressed
EXPANSION = 100  # how many times its packed size a word list may be, without its repeated lines
CELLS = 30_000_000  # words and numbers in a word list; rows in a vector file
VALUES_LENGTH = 100_000  # characters in a table of letter values
WORD_LENGTH = 64
ALPHABET = 256  # different letters; the letter index holds a byte for each word and each letter
EDGES = 50_000_000  # of a ladder graph
RACK_LENGTH = 1_000
DIMENSIONS = 10_000
MATRIX_BYTES = 4 * 2**30  # of the vectors that one load keeps
CLUE_PLAYERS = 100
SQUARES = 1_000

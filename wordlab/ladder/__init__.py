"""Word ladders: change one letter at a time. Chapters 1 and 2. Read in this order:

1. graph.py: what can be asked of the graph of words.
2. edges.py: the wildcard buckets of chapter 1, with arrays.
3. search.py: components, and the breadth-first searches of chapter 2, with arrays.
4. game.py and puzzles.py: the puzzle, its hints, and how a fair one is dealt.
5. steps.py: how a search is recorded for the viewer.
"""

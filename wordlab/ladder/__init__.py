"""Word ladders: change one letter at a time. Chapters 1 and 2. Read in this order:

1. game.py: the rules of the puzzle, and its hints. puzzles.py deals a fair one.
2. graph.py: what can be asked of the graph of words.
3. The fast kernels, which do with arrays what the chapters do with dictionaries: edges.py finds the
   neighbours, and search.py the components and the shortest paths.
4. steps.py: what your own search yields, to be replayed.
"""

"""The best word from a rack of letters. Chapter 4. Read in this order:

1. values.py and game.py: what each letter is worth, and the rules of a game.
2. solver.py: walk down the list, sorted by points, and stop when no later word can win.
3. ranking.py: sort the list once, and keep the result.
4. The fast kernel: block.py, with ../letter_sets.py, tests thousands of words at once.
"""

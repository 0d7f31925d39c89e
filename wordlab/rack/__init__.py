"""The best word from a rack of letters. Chapter 4. Read in this order:

1. ranking.py: sort the list once, and keep the result.
2. solver.py: walk down the ranking, and stop when no later word can win.
3. block.py, with ../letter_index.py: test thousands of words at once, with bits.
4. game.py and values.py: dealing racks, and what each letter is worth.
"""

"""What a class hands in, for `wordlab mark` and `wordlab league`.

Read archives.py (the files of a folder or a zip), students.py (whose they are) and code.py (their
Python). ledger.py and tables.py serve what the two commands write.
"""

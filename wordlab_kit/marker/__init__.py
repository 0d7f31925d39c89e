"""`wordlab mark`: the marks of a whole class.

Read assignment.py (what is marked), steps.py and answers.py (the code that each answer needs),
worker.py (one answer, in a process of its own) and scripts.py (a student's marks). likeness.py
finds copies. feedback.py and sheets.py write what goes back to the learning platform.
"""

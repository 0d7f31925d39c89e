"""From a user's file to words, letter values or vectors. Chapter 9 shows the ideas.

Every file goes through source.py (bytes) and decoding.py (text). A word list then goes through
words.py (its layout), rows.py or json_rows.py (its cells) and columns.py (which cells matter).
"""

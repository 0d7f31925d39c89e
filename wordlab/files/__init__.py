"""From a user's file to words, letter values or vectors. Chapter 9 shows the ideas.

Start with words.py, values.py or vectors.py. Each gets its bytes from source.py and its text from
decoding.py, and says in a report.py what it found.

    words.py     rows.py or json_rows.py cut a table into cells, and table.py reads them with
                 headers.py, columns.py and numbers.py; dictionaries.py has the other layouts
    vectors.py   text_vectors.py and binary_vectors.py
"""

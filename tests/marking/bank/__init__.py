"""Right and wrong answers to every check, with the marks that each deserves."""

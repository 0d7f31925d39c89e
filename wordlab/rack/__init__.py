"""The best word from a rack of letters."""

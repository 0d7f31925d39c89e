"""From a user's file to words, letter values or vectors. All knowledge of file formats is here."""

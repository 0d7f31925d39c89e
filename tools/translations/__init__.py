"""Keeps the catalogues in wordlab/locales in step with the English source, and checks them."""

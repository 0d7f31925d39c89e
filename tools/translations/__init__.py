"""Keeps the catalogues in step with the English source, and checks them."""

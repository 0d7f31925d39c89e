"""Builds the course as a static site: a book, JupyterLite, and a page of games."""

"""The checks of the projects, one module for each."""

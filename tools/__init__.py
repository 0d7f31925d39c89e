"""Scripts that build the data, the notebooks and the site."""

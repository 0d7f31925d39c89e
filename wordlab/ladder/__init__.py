"""Word ladders: change one letter at a time."""

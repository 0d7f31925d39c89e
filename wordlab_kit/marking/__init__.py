"""The checks of the chapters' exercises and of the projects' stages."""

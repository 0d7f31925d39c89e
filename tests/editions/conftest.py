from .toy import home, lab, master, read_only, run  # noqa: F401

"""What the course needs round the engines of `wordlab`: panels, marking, editions and the league.

Users reach it through `wordlab`, as `wl.play` or `wl.check`, and through the `wordlab` command.
"""

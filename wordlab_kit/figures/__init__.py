"""Live figures. live.py joins controls to a drawing; the other files draw for one chapter or two.

A drawing function here is given what the chapter's own code has worked out, and only draws it.
"""

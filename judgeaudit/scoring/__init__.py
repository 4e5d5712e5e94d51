"""Grading and comparing systems, for the commands that share it. Nothing here prints or writes a file."""

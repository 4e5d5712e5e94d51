"""Answers and judges in, a typed summary out. No printing, no files."""

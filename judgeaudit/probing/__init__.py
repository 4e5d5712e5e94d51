"""Probes, and the audit of a judge by them. No printing, no files."""

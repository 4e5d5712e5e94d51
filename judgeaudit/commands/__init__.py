"""The public functions: read, compute, write."""

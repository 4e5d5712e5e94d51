"""A folder a command, with all that is its own: its function, flags, logic, summary and report."""

"""A job, its provenance and its folder."""

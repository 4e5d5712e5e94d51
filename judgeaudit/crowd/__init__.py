"""Asking people anything, in Argilla or by spreadsheet. It knows no form."""

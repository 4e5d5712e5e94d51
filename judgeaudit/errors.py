"""The errors that a user can act on. Each message is one line that says what to do."""

__all__ = ["InputError", "JudgeauditError", "SetupError"]


class JudgeauditError(Exception):
    """The base of every error that is the user's to mend. The commands exit with status 2."""


class InputError(JudgeauditError):
    """A file or an argument cannot be used as it is."""


class SetupError(JudgeauditError):
    """Something around the run is missing or refuses: an API key, a model, a server, an extra."""

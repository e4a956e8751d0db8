"""Failures that a user can act on. A message never holds the reader's text."""


class PlainreadError(Exception):
    """Its message says what is wrong, and how to fix it."""


class InputError(PlainreadError, ValueError):
    """The text or an option cannot be used."""


class PackError(PlainreadError):
    """The model cannot be fetched, built or opened."""


class MethodUnavailable(PlainreadError):
    """A method's server is slow or gone, so the language's default method must stand in."""


class Cancelled(Exception):
    """The caller no longer wants the result."""

"""The one error that reaches users as a message, with no traceback."""


class RelgramsError(Exception):
    """Something that the user can put right. The message names the thing, the cause and the fix."""

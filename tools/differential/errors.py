"""The one error that is reported without a traceback."""


class ToolError(Exception):
    """The command cannot run, for a reason that its user can act on."""

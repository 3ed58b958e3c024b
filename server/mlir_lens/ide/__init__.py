"""The editor's features: each a function from a document and a place to plain data."""


class Refused(Exception):
    """A request that is sound but cannot be carried out. The message is for the user, and `data` for the editor."""

    def __init__(self, message: str, data: object = None) -> None:
        super().__init__(message)
        self.data = data

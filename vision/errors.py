"""Why a picture could not be had."""


class InputError(Exception):
    """A file, camera, stream or model that cannot be used. The message names the cause."""

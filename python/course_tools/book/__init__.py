"""The course as a static site, made by mdBook from the notebooks and their stored outputs."""


class BookError(Exception):
    """Why the book cannot be built, in words for whoever asked for it."""

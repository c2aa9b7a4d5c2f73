"""One reader a format. Each is `read(part) -> Iterator[Draft]`, and loads only when a file needs it."""

"""One reader a format. Each is `read(content) -> Iterator[Draft]`, and loads only when a file needs it."""

"""The web server: downloads and the explorer."""

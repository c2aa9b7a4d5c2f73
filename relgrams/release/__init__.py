"""What a release is: its format, manifest, location, tables and changes."""

"""Reading a published release."""

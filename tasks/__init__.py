"""Thin Prefect tasks: paths in, one stage, validation, paths out."""

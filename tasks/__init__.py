"""Thin Prefect tasks: paths in, one stage, validation, paths out."""

import os

# Prefect reads these as it is imported, here and in every process that a run starts.
os.environ.setdefault("DO_NOT_TRACK", "1")
os.environ.setdefault("PREFECT_SERVER_ANALYTICS_ENABLED", "false")
os.environ.setdefault("PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY", "false")

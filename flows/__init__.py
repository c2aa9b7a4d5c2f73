"""The Prefect flows."""

import relgrams.tasks  # noqa: F401  (turns Prefect's telemetry off before anything here imports it)

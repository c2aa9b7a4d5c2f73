"""The exports of news databases. Each layout is described once, over lines that any container gives."""

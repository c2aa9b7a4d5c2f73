"""Files, in the formats that archives come in, read as articles."""

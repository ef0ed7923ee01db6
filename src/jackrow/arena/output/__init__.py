"""The folder of results: the checkpoint, records, logs and reports."""

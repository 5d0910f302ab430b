"""Which of a log's plays `calibrate` can use."""

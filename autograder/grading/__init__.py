"""From a submission's files to its marks."""

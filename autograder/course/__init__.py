"""What a course declares, and how it is loaded and drawn into trials."""

"""From a file, a folder or an LMS download to each student's attempts."""

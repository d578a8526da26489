"""From a student's files to the statements that their functions need."""

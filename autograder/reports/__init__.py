"""What people read: each student's feedback, the class report, and Otter's files."""

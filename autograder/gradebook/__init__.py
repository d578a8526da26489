"""What is remembered of each student, and the policy that turns marks into a score."""

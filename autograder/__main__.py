from autograder.cli.main import melon

melon(prog_name="melon")

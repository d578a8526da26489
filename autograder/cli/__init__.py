"""The command line: a module for each command, which imports its work only when it runs."""

"""`autograder.zip`, for Gradescope and `otter run`. docs/gradescope.md says how it is used.

Making it: archive.py, course.py and the two shell scripts.
Running from inside it: run.py, receipt.py, results.py. Inside `otter run`: plugin.py.
"""

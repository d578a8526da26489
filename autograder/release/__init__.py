"""From an assignment to what students get, and to the zip for Gradescope."""

"""The grader. It is copied whole into each student's kit and into the Gradescope zip.

So it uses the standard library alone, imports its own modules by relative name, and knows no
solution and no hidden case: those are data, in the teacher's folder.

1. stored.py reads the assignment, and files.py reads what the student handed in.
2. marking.py marks each task. It starts a child process (process.py), which takes on its limits
   (limits.py), loads the student's file (child.py, statements.py) and makes the calls.
3. feedback.py judges the answers, and reports.py writes out the marks.

commands.py takes those steps for `check.py` and for Gradescope.
"""

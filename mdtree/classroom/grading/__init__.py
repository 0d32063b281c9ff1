"""The grader. It is copied whole into each student's kit and into the Gradescope zip.

So it uses the standard library alone, imports its own modules by relative name, and knows no
solution and no hidden case: those are data, in the teacher's folder.
"""

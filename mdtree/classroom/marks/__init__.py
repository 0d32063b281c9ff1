"""A class's marks, from the download to the gradebook. cli/grade.py takes these steps in turn.

1. `submissions` divides the download's files among the students.
2. `homework` marks each submission.
3. `record` adds the results to those of earlier runs.
4. `results_folder` writes the `gradebook` for the teacher, and the files for the course site.
"""

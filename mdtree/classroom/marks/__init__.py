"""A class's marks, from the download to the gradebook. `run` in cli/grade.py takes these steps.

1. submissions.py divides the download's files among the students on the roster, and makes a
   Submission for each. It reads a course site's file names (site_downloads.py), or else the
   teacher's own (own_folders.py).
2. homework.py marks each Submission, which gives a Result. Programs run in sandbox.py, and
   similarity.py finds those that are alike.
3. record.py adds each Result to the Record, which remembers the earlier runs.
4. results_folder.py writes the Record, the teacher's view of it (gradebook.py), each student's
   feedback, and the files for Canvas or Moodle (site_uploads.py).
"""

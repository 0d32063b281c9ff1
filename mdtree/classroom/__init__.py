"""For teachers: worksheets and programming assignments, from the roster to the gradebook.

worksheets/ makes and marks a sheet for each student. assignments/ makes the kits that students
program in, and grading/ marks one program. Both kinds of homework then take the same path:

1. `roster` lists the students, and `submissions` finds each one's files.
2. `homework` marks them all, and `record` adds the results to those of earlier runs.
3. `results_folder` writes the `gradebook` for the teacher, and the marks (`course_sites`) and the
   feedback (`feedback_zip`) for Canvas or Moodle.
"""

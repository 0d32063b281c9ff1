"""For teachers: worksheets and programming assignments, from the roster to the gradebook.

worksheets/ makes and marks a sheet for each student. assignments/ makes the kits that students
program in, and grading/ marks one program. Both kinds of homework then take the same path:
`roster` lists the students, `submissions` finds each one's files, `gradebook` writes down their
marks, and `course_sites` writes the file that Canvas or Moodle imports.
"""

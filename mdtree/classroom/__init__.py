"""For teachers: worksheets and programming assignments, from the roster to the gradebook.

- worksheets/ makes a sheet for each student, and marks one student's answers.
- assignments/ makes the kits that students program in, and grading/ marks one student's program.
- marks/ takes a whole class's work, of either kind, from the download to the gradebook.

The files here serve all of them. They read rosters, keep the teacher's secret, and write folders
and spreadsheets safely.
"""

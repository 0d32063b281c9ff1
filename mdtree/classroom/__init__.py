"""For teachers: worksheets to do by hand, and programming assignments that grade themselves.

worksheets/ makes the sheets for a `roster`. assignments/ makes the kits. grading/ marks one
student's work, and `handed_in` and `gradebook` do so for a class. The rest is shared: `secret`,
`folder` and `spreadsheet`.
"""

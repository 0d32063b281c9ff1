"""A different, fair sheet for each student to work by hand, and a worked key to it.

kinds/ says what each kind of sheet asks, and fairness.py what makes a table fair. variants.py finds
a student's table, sheet.py and key.py write it up, and handouts.py fills the folder.
"""

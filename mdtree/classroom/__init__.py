"""For teachers: worksheets to do by hand, and programming assignments that grade themselves."""

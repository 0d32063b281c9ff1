"""Programming assignments, cut from the library's own source.

`plan` says what is set, `lift` and `task_file` make the file that students fill in, `cases` works
out what it should do, and `kit` puts the student's and the teacher's folders together.
"""

"""Programming assignments, made from the library's own source.

`plan` chooses the tasks and their points. `task_file` makes the file that students fill in, by
copying `definitions` from `mdtree.maths`, solutions/ and the teacher's own tasks. exercises/ says
how to test each task, and `kit` puts the student's and the teacher's folders together.
"""

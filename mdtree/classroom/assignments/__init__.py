"""Programming assignments, made from the library's own source.

`plan` chooses the tasks and their points. `lift` and `task_file` make the file that students fill
in, from `mdtree.maths`, solutions/ and any tasks of the teacher's own. exercises/ says how to test
each task, and `kit` puts the student's and the teacher's folders together.
"""

"""Programming assignments, made from the library's own source.

`plan` says what is set. `lift` and `task_file` make the file that students fill in, from
`mdtree.maths`, solutions/ and any tasks of the teacher's own. exercises/ and `cases` say what it
should do, and `kit` puts the student's and the teacher's folders together.
"""

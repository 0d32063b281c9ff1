"""A different sheet for each student, which they fill in and which marks itself.

`variants` draws a table that meets the rules in `fairness`. `questions`, `extra_questions` and
kinds/ ask about it on a `paper`, which gives the key and the marks alike. `sheet`, `key` and `page`
write it out, `handouts` fills the folder, `stored` remembers who has which, and `marking` reads
what the students hand in.
"""

"""The playground: a web page on which a learner moves points and watches the tree change.

The page, in page/, only draws and handles input. It asks `answers.answer` for everything else. That
function runs behind `server` on the learner's machine, or in the browser after an `export`. Either
way, `live` calls it, with the code as the learner has changed it (source, mistakes, template).

The rows    tables, opening, shapes; and to take them away, links and downloads
The tree    growing makes it, and view draws its regions (outlines)
The tabs    tabs (Play), steps (candidates), trial, tracing (search, variables), and ensembles
"""

"""The playground: a web page on which a learner moves points and watches the tree change.

The page, in page/, only draws and handles input. It asks `answers.answer` for everything else. That
function runs behind `server` on the learner's machine, or in the browser after an `export`.
"""

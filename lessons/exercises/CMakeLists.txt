# The built-in exercises are embedded with the lessons' own Markdown.
add_layer(exercises USES lessons)

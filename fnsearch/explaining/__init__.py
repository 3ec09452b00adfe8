"""Showing the textbook's alpha-beta at work: as text, as a picture, and step by step.

`recording` runs the search and keeps every node. `scene` puts that into words. `picture` draws it,
and `page` makes the web page. `explanation` is the public face. `comparison` counts the nodes of
several searches, and `quiz` sets trees to prune by hand.
"""

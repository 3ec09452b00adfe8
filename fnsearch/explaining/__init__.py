"""Showing the textbook's alpha-beta at work: as text, as a picture, and step by step.

`recording` runs the search and keeps every node. `scene` puts that into words. `layout` sizes a
card for each node, which `picture` or `sideways` draws, and `page` makes the web page.
`explanation` is the public face.
"""

"""The course and a playground as a static site. See ../site.md."""

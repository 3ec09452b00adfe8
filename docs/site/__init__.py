"""The course and a playground as a static site. See "The site" in ../architecture.md."""

"""A recursion as a value, to print, draw and count; and from that, why a search is wrong.

`recorder` watches the calls of a function, and is the one part that is not pure. `traces` makes
a `Trace` of them. The rest is behind `fnsearch debug`: start with `diagnosis`.
"""

from fnsearch.debugging.traces import Trace, traced

__all__ = ("Trace", "traced")

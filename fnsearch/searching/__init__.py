"""From a question and its limits to an answer. The way only goes down:

limits      the last answer that the limits allow, out of a stream of them
deepening   that stream: depth 1, 2, 3..., with attempts at the exact answer in between
warming_up  or just one depth, by way of shallower ones
attempt     one search: by the engine, or by `solve` where boards repeat
results     the records that callers get
"""

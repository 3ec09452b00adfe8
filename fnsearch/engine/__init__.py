"""One alpha-beta step, and the layers round it. Start reading at `alpha_beta`."""

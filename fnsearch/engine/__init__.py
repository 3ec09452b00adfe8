"""The search to use: one closed alpha-beta with a table. Start reading at `alpha_beta`."""

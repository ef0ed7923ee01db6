"""A whole run, from admitting the bots to the last report."""

"""Where games are played: in threads, in processes, or on a cluster."""

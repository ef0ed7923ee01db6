"""The platform of an ordinary computer: threads, processes, a port and push."""

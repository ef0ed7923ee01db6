"""The routes, by subject. Each reads a request, calls `tables`, and answers; none has rules of its own."""

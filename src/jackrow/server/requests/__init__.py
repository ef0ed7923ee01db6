"""What routes need to know about a request: who sends it, at which table, and who thinks for it."""

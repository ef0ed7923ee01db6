"""Reviews: their queue, their processes, and what a player learns from them."""

"""Word to players whose page is closed, by Web Push."""

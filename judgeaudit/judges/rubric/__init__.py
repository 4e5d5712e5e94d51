"""What a model judge is asked, and how its reply is read."""

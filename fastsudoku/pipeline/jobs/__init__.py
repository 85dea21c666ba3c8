"""What each command does to a batch."""

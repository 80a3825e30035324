"""What US industries buy from each other, and which of them a company is in."""

"""What one player sees on their phone."""

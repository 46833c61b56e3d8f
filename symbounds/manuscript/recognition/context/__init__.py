"""What the text around a formula says about its setting."""

"""What cites what, and which rulings are one litigation."""

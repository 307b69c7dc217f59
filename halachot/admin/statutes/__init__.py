"""The pages of laws and their sections."""

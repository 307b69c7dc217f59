"""Making a halacha, and changing its wording."""

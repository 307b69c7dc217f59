"""The chair's actions on one halacha."""

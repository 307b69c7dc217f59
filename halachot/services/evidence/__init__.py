"""From citations to links, and from links to a halacha's status."""

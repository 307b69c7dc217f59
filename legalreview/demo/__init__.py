"""A fictional planning-law library that shows every outcome, in a data folder of its own."""

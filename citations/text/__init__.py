"""A ruling's text as words, sentences, quotations and voices. Plain Python."""

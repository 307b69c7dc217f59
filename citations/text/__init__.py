"""The pieces of Hebrew text: words, phrases, lines, sentences, paragraphs, quotations and brackets.

The finders here read a `Plain` text. To read a ruling, ask `citations.document`, which puts them together.
"""

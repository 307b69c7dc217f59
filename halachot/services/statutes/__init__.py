"""Sections of statutes, the halachot that construe them, and their amendments."""

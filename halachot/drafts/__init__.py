"""Checking a draft decision against the library, and drafting from it. Nothing here keeps or sends a draft."""

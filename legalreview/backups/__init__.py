"""One ZIP archive of the library, which any later release can restore on either engine."""

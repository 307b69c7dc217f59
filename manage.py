#!/usr/bin/env python
from legalreview.__main__ import main

if __name__ == "__main__":
    main()

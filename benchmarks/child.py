"""Runs one module's `measure` under Django, and prints its rows for the process that asked."""

import json
import os
import sys
from dataclasses import asdict
from importlib import import_module

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "legalreview.settings"
    django.setup()
    for row in import_module(sys.argv[1]).measure(*map(int, sys.argv[2:])):
        print(json.dumps(asdict(row)), flush=True)

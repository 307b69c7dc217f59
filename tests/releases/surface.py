"""What programs and offices may rely on in a release. Run as a script in a checkout, it prints that as JSON."""

import asyncio
import hashlib
import inspect
import json
import re
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

APPS = ("legalreview", "halachot", "citations")
SHIPPED = ("*.py", "*.toml", "*.html", "*.xml", "*.css", "*.js", "*.po", "*.txt", "*.csv")


def surface(root):
    """Each part has what it `offers`, which must stay, and what it `requires` of a caller, which must not grow."""
    parts = {**migrations(root), **commands(), **routes(), **variables(root), **python_names(root), **mcp_tools()}
    return {"version": version(root), "source": source_digest(root), "parts": dict(sorted(parts.items()))}


def breaches(released, current):
    found = []
    for name, was in released["parts"].items():
        now = current["parts"].get(name)
        if now is None:
            found.append(f"{name} is gone")
            continue
        found += [f"{name} no longer has {each}" for each in was["offers"] if each not in now["offers"]]
        found += [f"{name} now requires {each}" for each in now["requires"] if each not in was["requires"]]
    is_raised = numbers(current["version"]) > numbers(released["version"])
    is_that_release = (current["version"], current["source"]) == (released["version"], released["source"])
    if not (is_raised or is_that_release):
        found.append(f"raise the version in pyproject.toml above {released['version']}, or pip will not upgrade")
    return found


def version(root):
    return tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["version"]


def numbers(version):
    return [int(number) for number in version.split(".")]


def source_digest(root):
    paths = [path for folder in (*APPS, "templates") for kind in SHIPPED for path in (root / folder).rglob(kind)]
    return digest(sorted([*paths, root / "requirements.txt"], key=Path.as_posix))


def digest(paths):
    """As text, so that a checkout with Windows line ends gives the same."""
    return hashlib.sha256("\0".join(path.read_text("utf-8") for path in paths).encode()).hexdigest()[:16]


def part(offers=(), requires=()):
    return {"offers": sorted(offers), "requires": sorted(requires)}


def migrations(root):
    return {
        f"migration {app}.{path.stem}": part([f"the text {digest([path])}"])
        for app in APPS
        for path in (root / app / "migrations").glob("0*.py")
    }


def commands():
    found = {}
    for name, app in get_commands().items():
        if app not in APPS:
            continue
        actions = load_command_class(app, name).create_parser("legalreview", name)._actions
        offers, requires, position = [], [], 0
        for action in actions:
            position += not action.option_strings
            spellings = action.option_strings or [f"argument {position}"]
            offers += spellings
            offers += [f"{spellings[-1]} {choice}" for choice in action.choices or ()]
            if action.nargs in ("+", "*"):
                offers.append(f"{spellings[-1]} repeated")
            is_required = action.required and action.nargs != "*"
            if is_required:
                requires.append(spellings[-1])
        found[f"command {name}"] = part(offers, requires)
    return found


def routes():
    return {f"route /{address}": part() for address in addresses(get_resolver().url_patterns)}


def addresses(patterns, prefix=""):
    for pattern in patterns:
        # Only the address is public, and not what its view calls each part of it.
        address = prefix + re.sub(r"<[\w:]+>", "<>", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from addresses(pattern.url_patterns, address)
        else:
            yield address


def variables(root):
    """The settings that are both documented and read, with their defaults."""
    source = (root / "legalreview/settings.py").read_text("utf-8")
    rows = re.findall(r"^\| `([A-Z_]+)` \| (.*?) \|", (root / "docs/settings.md").read_text("utf-8"), re.MULTILINE)
    return {
        f"setting {name}": part(f"the default {value}" for value in re.findall(rf'"{name}", ([^)]+)\)', source))
        for name, _ in rows
        if f'"{name}"' in source
    }


def python_names(root):
    section = (root / "docs/architecture.md").read_text("utf-8").split("## Python interface")[1].split("\n## ")[0]
    return {
        f"name {module}.{name}": parameters(getattr(import_module(module), name))
        for module, names in re.findall(r"^\| `([\w.]+)` \| (.*) \|", section, re.MULTILINE)
        for name in re.findall(r"`(\w+)`", names)
        if hasattr(import_module(module), name)
    }


def parameters(function):
    offers, requires = [], []
    for position, parameter in enumerate(inspect.signature(function).parameters.values(), 1):
        offers.append(parameter.name)
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            offers.append(f"{parameter.name} in place {position}")
        if parameter.default is parameter.empty:
            requires.append(parameter.name)
        else:
            offers.append(f"{parameter.name}={parameter.default!r}")
    return part(offers, requires)


def mcp_tools():
    server = import_module("legalreview.mcp_server").server
    return {
        f"MCP tool {tool.name}": part(tool.input_schema["properties"], tool.input_schema.get("required", ()))
        for tool in asyncio.run(server.list_tools())
    }


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    django.setup()
    print(json.dumps(surface(Path.cwd()), indent=1))

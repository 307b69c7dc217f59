PYTHON ?= python3
PROCESSES ?= auto
BIN := .venv/bin
CATALOGUE := legalreview/locale/he/LC_MESSAGES/django

.PHONY: install demo test lint bench translations

install: .venv/.installed

.venv/.installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/.installed-dev: requirements-dev.txt .venv/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@

demo: install
	$(BIN)/python manage.py demo $(ARGS)

test: .venv/.installed-dev
	$(BIN)/python -m pytest --numprocesses $(PROCESSES) --maxschedchunk 20 $(ARGS)

lint: export DJANGO_SETTINGS_MODULE = tests.settings
lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

# Without DATABASE_URL, Debian's PostgreSQL is started for the run if it is installed.
bench: .venv/.installed-dev
	$(if $(DATABASE_URL),,$(if $(wildcard /usr/lib/postgresql/*/bin/initdb),.ci/with-postgres)) $(BIN)/python -m benchmarks $(ARGS)

# Needs GNU gettext. Fill in the new entries of the .po file, and run it again.
translations: export DJANGO_SETTINGS_MODULE = tests.settings
translations: install
	$(BIN)/python manage.py makemessages --locale he --no-location --no-obsolete -i tests -i build -i benchmarks
	sed -i.old '/^"POT-Creation-Date/d' $(CATALOGUE).po && rm $(CATALOGUE).po.old
	msgfmt --check-format --output-file $(CATALOGUE).mo $(CATALOGUE).po

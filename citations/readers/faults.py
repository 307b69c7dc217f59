"""What can be wrong with a file of any format."""

from citations.errors import InputError, gettext_noop


def damaged() -> InputError:
    return InputError(gettext_noop("The file is damaged, or is not of the type that its name says. Get another copy."))


def locked() -> InputError:
    return InputError(gettext_noop("The file is locked with a password. Save a copy without one."))


def empty() -> InputError:
    return InputError(gettext_noop("The file is empty."))

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class HalachotConfig(AppConfig):
    name = "halachot"
    verbose_name = _("Halachot")

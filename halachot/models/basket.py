from django.conf import settings
from django.db import models

from halachot.models.halacha import Halacha


class BasketItem(models.Model):
    """A halacha that a person has gathered, to copy or to draft from. Its id gives its place in her basket."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    halacha = models.ForeignKey(Halacha, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "halacha"], name="a_halacha_is_in_a_basket_once")]

    def __str__(self) -> str:
        return str(self.halacha)

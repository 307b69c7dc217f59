from django.contrib.admin import apps as admin_apps


class AdminConfig(admin_apps.AdminConfig):
    default = False  # it configures Django's admin app, not this package
    default_site = "legalreview.site.Site"

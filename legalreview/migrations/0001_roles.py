from typing import Any

from django.db import migrations

PERMISSIONS = {
    "read_library": ("citations", "caselaw", "Can read the library and its audit trail"),
    "maintain_library": ("citations", "caselaw", "Can import, rebuild and correct rulings"),
    "decide_halacha": ("halachot", "halacha", "Can decide on halachot and correct their evidence"),
}
ROLES = {
    "chair": ["read_library", "maintain_library", "decide_halacha"],
    "staff": ["read_library", "maintain_library"],
    "auditor": ["read_library"],
}


def create_roles(apps: Any, schema_editor: Any) -> None:
    # Django itself creates permissions only after every migration has run.
    permissions = {}
    for codename, (app_label, model, name) in PERMISSIONS.items():
        kind, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(app_label=app_label, model=model)
        permissions[codename], _ = apps.get_model("auth", "Permission").objects.get_or_create(
            content_type=kind, codename=codename, defaults={"name": name}
        )
    for role, codenames in ROLES.items():
        group, _ = apps.get_model("auth", "Group").objects.get_or_create(name=role)
        group.permissions.add(*(permissions[codename] for codename in codenames))


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("halachot", "0001_initial"),
    ]
    operations = [migrations.RunPython(create_roles, migrations.RunPython.noop)]

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ggui_sessions", "0003_views")]

    operations = [migrations.RenameField("gguisession", "view_wishes", "view_hints")]

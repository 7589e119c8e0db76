from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0002_house_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="moments",
            field=models.JSONField(default=dict, editable=False),
        ),
    ]

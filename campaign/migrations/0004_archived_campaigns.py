from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_moments"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="archived",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]

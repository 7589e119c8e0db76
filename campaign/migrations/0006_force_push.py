from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_portraits"),
    ]

    operations = [
        migrations.AlterField(
            model_name="power",
            name="special",
            field=models.CharField(
                blank=True,
                choices=[
                    ("control pain", "Control pain"),
                    ("life detection", "Life detection"),
                    ("lightsaber combat", "Lightsaber combat"),
                    ("remain conscious", "Remain conscious"),
                    ("resist stun", "Resist stun"),
                    ("concentration", "Concentration"),
                    ("enhance attribute", "Enhance attribute"),
                    ("accelerate healing", "Accelerate healing"),
                    ("danger sense", "Danger sense"),
                    ("force lightning", "Force lightning"),
                    ("force push", "Force push"),
                ],
                max_length=20,
                verbose_name="automatic effect",
            ),
        ),
    ]

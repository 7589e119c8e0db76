"""The admin, where a GM enters characters, craft, gear and Force powers."""

from django.contrib.admin import site

__all__ = ["site"]

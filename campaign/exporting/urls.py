from django.urls import path

from campaign.exporting import views

urlpatterns = [
    path("gm/<uuid:campaign_id>/spreadsheet", views.spreadsheet, name="spreadsheet"),
    path("gm/<uuid:campaign_id>/spreadsheet-template", views.spreadsheet_template, name="spreadsheet-template"),
    path("gm/<uuid:campaign_id>/stat-block/<uuid:actor_id>", views.stat_block_page, name="stat-block"),
    path("gm/<uuid:campaign_id>/print/<uuid:actor_id>", views.print_sheet, name="print-sheet"),
]

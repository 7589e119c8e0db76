from django.urls import path

from campaign.importing import views

urlpatterns = [path("gm/<uuid:campaign_id>/import", views.import_page, name="import")]

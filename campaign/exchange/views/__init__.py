"""The import page, the downloads and the printed sheet."""

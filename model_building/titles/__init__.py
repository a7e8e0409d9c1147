"""Fit the model behind titles and keywords, and measure titles against the corpora's own."""

"""Files in, companies and known edges out."""

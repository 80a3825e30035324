"""What `--out` writes for a manager: one `Report`, as a page or as a workbook."""

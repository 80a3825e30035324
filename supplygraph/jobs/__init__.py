"""Load, expand, recommend, review and the rest: the only code that joins the parts."""

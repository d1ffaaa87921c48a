"""The first page of a site with no notebook."""

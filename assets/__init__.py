"""The stylesheets and scripts that the browser loads."""

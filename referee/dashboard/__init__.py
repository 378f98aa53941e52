"""The web dashboard: its guards, routes and pages."""

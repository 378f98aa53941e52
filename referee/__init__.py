"""From what lies on the table to calls, scores and the dashboard."""

"""The on-screen wizard that collects a lesson."""

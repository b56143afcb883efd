"""The image work that helps an owner to make a lesson."""

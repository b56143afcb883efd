"""The image work that helps an owner to make a lesson: proposing corners, spaces, cards and companies."""

"""Makes a lesson from four photos of the board, with nothing marked by hand.

The photos show the empty board, and the markers on their lowest, highest and starting prices. Start at
`board.find_board`; `live` takes the photos from a camera.
"""

//! NumPy's random streams, draw for draw.

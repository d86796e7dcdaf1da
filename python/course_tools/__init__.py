"""Glue between the course and Jupyter's own tools. `./course` is the interface; nothing here is public."""

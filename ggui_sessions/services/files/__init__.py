"""Files: uploading, attaching, reading and deleting them."""

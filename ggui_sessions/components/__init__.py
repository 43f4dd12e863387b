"""Custom card components in TSX: compiling, checking, documenting and generating them."""

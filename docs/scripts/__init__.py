"""Programs that write the reference, build the site and record its picture."""

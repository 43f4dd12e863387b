"""A person's inbox: the gates that wait for them, and those that they answered."""

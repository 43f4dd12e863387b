"""The gettext catalogues, and the commands that refresh and compile them."""

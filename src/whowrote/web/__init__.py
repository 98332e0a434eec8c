"""`whowrote serve`: the public functions as a page in the browser."""

"""The public functions. In their examples, `demo` is the folder of the texts that `whowrote demo` uses."""

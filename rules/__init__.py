"""The built-in rules and techniques, one to a file. They use only `deduce.plugin`."""

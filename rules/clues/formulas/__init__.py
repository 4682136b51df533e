"""A rule written as a formula. The modules that begin with an underscore are imported only once one is met."""

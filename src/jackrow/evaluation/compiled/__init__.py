"""The evaluation, compiled on top of `sim`. Tests hold it to the plain modules of the same names."""

"""The evaluation, compiled on top of `sim`. Tests hold each module to the plain one of the same name."""

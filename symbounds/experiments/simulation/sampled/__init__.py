"""Try to refute a statement on a sampler and a class that the user brings."""

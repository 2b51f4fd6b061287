"""A generated class, drawn from the model-written answer bank, for the demo and the benchmarks."""

"""NumPy's .npy arrays."""
